package outside_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	second "example.com/outside/3c9a9d2"
	first "example.com/outside/7683eed"
	third "example.com/outside/cd72c6c"
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/gametest"
	"github.com/arcade/arcade/sshapp"
)

// outsideGames has one game for each release.
func outsideGames() []*games.Game {
	return []*games.Game{first.Game("first"), second.Game("second"), third.Game("third")}
}

func TestEachGameKeepsTheContract(t *testing.T) {
	for _, game := range outsideGames() {
		t.Run(game.ID, func(t *testing.T) { gametest.Run(t, game) })
	}
}

// This test also uses the names that operating.md gives for hosting the arcade in another program.
func TestAnArcadeHostsEachGame(t *testing.T) {
	config := sshapp.DefaultConfig()
	config.Data, config.Games = t.TempDir(), append(config.Games, outsideGames()...)
	config.Limits = sshapp.Limits{
		Sessions: 10, PerAddress: 10, NewPlayersPerDay: 10, BytesPerDay: 1 << 20, Channels: 8, InputRate: 4096,
		Handshake: config.Limits.Handshake, Stall: config.Limits.Stall, Idle: config.Limits.Idle, Tip: config.Limits.Tip, Delay: 0,
		Moves: 1000, Pace: 30, Together: 50, Pauses: 5,
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server, err := sshapp.NewServer(config, listener)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()

	for _, site := range []http.Handler{server.WebHandler(), server.WebServer().Handler} {
		for _, game := range outsideGames() {
			page := httptest.NewRecorder()
			site.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/top/"+game.Default, nil))
			if page.Code != http.StatusOK {
				t.Errorf("the table of %s has status %d", game.Default, page.Code)
			}
		}
	}
}
