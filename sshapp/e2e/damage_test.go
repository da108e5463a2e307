package e2e

import (
	"fmt"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/arcade/arcade/sshapp"
)

func TestDamagedValuesAreFoundAndMendedOnceWithOrWithoutAServer(t *testing.T) {
	t.Parallel()
	for bucket, value := range map[string]string{"history": "nonsense", "kept": "x", "medals": "{}", "news": "{", "pending": "{"} {
		for _, running := range []bool{true, false} {
			if running && bucket == "medals" { // A server that starts works out any missing medals by itself.
				continue
			}
			a := start(t, func(c *sshapp.Config) {
				c.Clock.(*fakeClock).jump(7*day + 10*time.Minute)
				c.Data = folderWith(t, "schema-2.db")
			})
			seen := func() string {
				return a.key("ada").ok("season 2026-12") + a.key("ada").ok("top fifteen-3x3 --by ao12") + a.key("bob").ok("stats fifteen-3x3")
			}
			before := seen()
			a.stop()
			a.tamper(func(tx *bolt.Tx) error {
				b := tx.Bucket([]byte(bucket))
				key, _ := b.Cursor().First()
				if bucket == "pending" {
					key, _ = tx.Bucket([]byte("players")).Cursor().First()
				}
				return b.Put(key, []byte(value))
			})
			if running {
				a.open()
			}
			_, err := a.tryAdmin("check")
			contains(t, fmt.Sprint(bucket, err), "failed the check")
			contains(t, a.admin("repair"), "to the "+bucket, "passes the check")
			contains(t, a.admin("repair"), "made no changes")
			if !running {
				a.open()
			}
			equal(t, "health after a repair of the "+bucket, a.get("/healthz"), "200 ok\n")
			equal(t, "what a player sees after a repair of the "+bucket, seen(), before)
		}
	}
}
