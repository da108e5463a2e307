package sshapp_test

import (
	"fmt"
	"net"
	"os"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/snake"
	"github.com/arcade/arcade/sshapp"
)

// An arcade with one game, inside another program.
func ExampleNewServer() {
	config := sshapp.DefaultConfig()
	config.Data, _ = os.MkdirTemp("", "example")
	defer os.RemoveAll(config.Data)
	config.Games, config.PublicHost = []*games.Game{snake.Game()}, "arcade.example.com"

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	server, err := sshapp.NewServer(config, listener)
	if err != nil {
		panic(err)
	}
	defer server.Close()
	go func() { _ = server.Serve() }()

	fmt.Println(server.ConnectCommand())
	_ = sshapp.Admin(config, []string{"bans"}, os.Stdout)
	// Output:
	// ssh arcade.example.com
	// Nobody is banned.
}
