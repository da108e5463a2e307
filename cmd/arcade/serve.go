package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp"
)

// check runs "serve --check". It binds no port, since a running server may be using them.
func check(o serveOptions) error {
	var listening []net.Addr
	for _, address := range o.listen {
		resolved, err := net.ResolveTCPAddr("tcp", address)
		if err != nil {
			return notAnAddress("--listen", address)
		}
		listening = append(listening, resolved)
	}
	for flag, address := range map[string]string{"--metrics": o.metrics, "--web": o.web} {
		if _, err := net.ResolveTCPAddr("tcp", address); err != nil {
			return notAnAddress(flag, address)
		}
	}
	access, err := o.Check(listening[0])
	if err == nil {
		fmt.Printf("ok: an arcade on %s would be open to %s\n", o.Data, access)
	}
	return err
}

func serve(o serveOptions) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30) // a step makes so little garbage that collecting it often costs little, and saves much memory
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // a log that nobody reads is no reason to stop

	// Libraries such as net/http complain through package log, and their lines belong among the warnings.
	slog.SetLogLoggerLevel(slog.LevelWarn)
	slog.SetDefault(o.Log)

	var metrics, site net.Listener
	listeners, addresses, err := listenForPlayers(o.listen)
	if err == nil && o.metrics != "" {
		metrics, err = listen("--metrics", o.metrics)
	}
	if err == nil && o.web != "" {
		site, err = listen("--web", o.web)
	}
	if err != nil {
		return err
	}
	o.OtherListeners = listeners[1:]
	server, err := sshapp.NewServer(o.Config, listeners[0])
	if err != nil {
		return err
	}
	stopped := make(chan error, 3)
	go func() { stopped <- server.Serve() }()
	started := o.Log.With("version", sshapp.Version(), "listen", strings.Join(addresses, ","), "data", o.Data,
		"memory_limit_mb", o.memory>>20, "max_sessions", o.Limits.Sessions)
	if metrics != nil {
		web := &http.Server{Handler: server.MetricsHandler(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
		go func() { stopped <- web.Serve(metrics) }()
		started = started.With("metrics", metrics.Addr().String())
	}
	if site != nil {
		web := server.WebServer()
		go func() { stopped <- web.Serve(site) }()
		started = started.With("web", site.Addr().String())
	}
	started.Info("started", "host_key", gossh.FingerprintSHA256(server.HostKeys()[0]), "access", server.Access())
	fmt.Printf("The arcade is open to %s. To play:\n\n  %s\n\nHost key: %s (ED25519)\n", server.Access(),
		server.ConnectCommand(), gossh.FingerprintSHA256(server.HostKeys()[0]))
	if o.TimeZone == "" {
		fmt.Println(server.Days(), "--timezone changes that.")
	} else {
		fmt.Println(server.Days())
	}
	if site != nil {
		fmt.Println("Web site:", cmp.Or(o.PublicURL, "http://"+site.Addr().String()))
	}
	if site != nil && o.PublicURL == "" {
		fmt.Println("Shared texts and challenges will link to it once you set --public-url.")
	}
	tellSystemd("READY=1")
	return errors.Join(supervise(server, o.Log, signals, stopped), server.Close())
}

// supervise reloads the operator's files on each SIGHUP. It returns on any other signal, or when one of the servers stops.
func supervise(server *sshapp.Server, log *slog.Logger, signals <-chan os.Signal, stopped <-chan error) error {
	for {
		select {
		case err := <-stopped:
			return err
		case received := <-signals:
			if received != syscall.SIGHUP {
				log.Info("stopping")
				return nil
			}
			if err := server.Reload(); err != nil {
				log.Error("a file could not be read again, so what it said before stays; the others were applied", "error", err)
			} else {
				log.Info("the files were read again", "access", server.Access())
			}
		}
	}
}
