package clubs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
)

func TestAClubIsFullAtFiveHundredMembers(t *testing.T) {
	a := backendtest.Start(t)
	club, err := a.Clubs.Create(a.Player("ada"), "school")
	a.Must(err)
	for n := 2; n <= 500; n++ {
		_, err = a.Clubs.Join(a.Player(fmt.Sprint("member", n)), club.Code)
		a.Must(err)
	}
	if _, err := a.Clubs.Join(a.Player("late"), club.Code); !strings.Contains(fmt.Sprint(err), "that club is full") {
		t.Errorf("joining as member 501 gave the error %v", err)
	}
}
