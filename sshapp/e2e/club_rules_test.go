package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/arcade/arcade/sshapp"
)

func TestTheOwnerAloneReplacesAClubsCodeAndTheOldCodeStopsWorking(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob, cyd := a.player("ada"), a.player("bob"), a.player("cyd")
	old := ada.found("floor3", bob)
	bob.fails("club code floor3 --new", 1, "only the owner")
	current := decode[struct{ Code string }](ada, "club code floor3 --new --json").Code
	cyd.fails("club join "+old, 1, "replaced")
	contains(t, cyd.ok("club join "+current), "You are in floor3")
}

func TestAClubsPageIsGoneOnceItsOwnerMovesItOrTurnsItOff(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob, s := a.player("ada"), a.player("bob"), a.site()
	ada.found("floor3", bob)
	address := regexp.MustCompile(`/club/\w{24}`)
	first := address.FindString(ada.ok("club page floor3"))
	bob.fails("club page floor3 --new", 1, "only the owner")
	bob.fails("club page floor3 --off", 1, "only the owner")
	s.page(first, 200, "floor3")

	second := address.FindString(ada.ok("club page floor3 --new"))
	s.page(first, 404)
	s.page(second, 200, "floor3")
	contains(t, ada.ok("club page floor3 --off"), "is off")
	s.page(second, 404)
}

func TestAClubIsNotHandedToABannedMember(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ada.found("floor3", a.player("bob"))
	a.admin("ban", "bob")
	ada.fails("club owner floor3 bob", 1, "bob is banned")
	a.admin("unban", "bob")
	contains(t, ada.ok("club --json"), `"owner":"ada"`)
}

func TestABlockedWordIsRefusedInAClubsName(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "blocked")
	check(t, os.WriteFile(file, []byte("villain\n"), 0o600))
	ada := start(t, func(c *sshapp.Config) { c.BlockedNames = file }).player("ada")
	ada.fails("club create v1lla1ns", 1, "does not allow")
}

func TestAPlayerCannotJoinANinthClub(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	for n := range 8 {
		ada.found(fmt.Sprint("floor", n))
	}
	ada.fails("club join "+a.player("bob").found("chess"), 1, "at most 8 clubs")
	lacks(t, ada.ok("club"), "chess")
}
