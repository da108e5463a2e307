package persist_test

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/arcade/arcade/persist"
)

func Example() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "arcade.db")
	_ = persist.Create(path)
	store, err := persist.Open(path)
	if err != nil {
		panic(err)
	}
	defer store.Close()

	err = store.Update(func(tx *persist.Tx) error {
		if err := tx.PutPlayer(persist.Player{ID: 1, Name: "ada"}); err != nil {
			return err
		}
		run := persist.Run{
			ID: tx.LastRunID() + 1, Player: 1, Mode: "race", Tables: persist.ByTime,
			Status: persist.Ranked, Began: time.Now(), Time: 9 * time.Second,
		}
		_, err := tx.PutRun(run, nil)
		for _, row := range tx.Rows(persist.Table{Mode: "race", By: persist.ByTime, Period: persist.AllTime}, 0, 10) {
			fmt.Println(row.Rank, row.Name, row.Run.Time)
		}
		return err
	})
	fmt.Println(err)
	// Output:
	// 1 ada 9s
	// <nil>
}
