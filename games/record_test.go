package games_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
)

func FuzzRecord(f *testing.F) {
	modes := map[string]*games.Mode{}
	for _, game := range all.Games() {
		for _, mode := range game.Modes {
			if mode.Shared() {
				continue
			}
			modes[mode.ID] = mode
			record := mode.NewRecord(games.Seed{1})
			record.Events, record.End = []games.Event{{At: 1, Move: games.Move(2).At(uint16(mode.Width))}, {At: 3, Move: games.MarkPause}}, 4
			data, _ := record.MarshalBinary()
			f.Add(data)
			f.Add(data[:len(data)-1])
		}
	}
	f.Add([]byte("\x01\x01\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var record, again games.Record
		if record.UnmarshalBinary(data) != nil {
			return
		}
		encoded, err := record.MarshalBinary()
		if err != nil || again.UnmarshalBinary(encoded) != nil || !reflect.DeepEqual(record, again) {
			t.Fatalf("%+v came back as %+v (%v)", record, again, err)
		}
		if mode := modes[record.Mode]; mode != nil {
			_, _ = mode.Replay(record) // Replay may refuse the record, but must not panic or hang.
		}
	})
}

func TestANewerRecordIsRefusedByName(t *testing.T) {
	if err := new(games.Record).UnmarshalBinary([]byte{3}); err == nil || !strings.Contains(err.Error(), "format 3") {
		t.Fatal(err)
	}
}

func TestATypicalRecordIsUnderAKilobyte(t *testing.T) {
	record := all.Games()[0].Modes[1].NewRecord(games.Seed{})
	for range 250 {
		record.End += 600
		record.Events = append(record.Events, games.Event{At: record.End})
	}
	if data, err := record.MarshalBinary(); err != nil || len(data) >= 1000 {
		t.Fatal(len(data), err)
	}
}
