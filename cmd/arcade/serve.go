package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp"
)

type serveOptions struct {
	sshapp.Config
	listen, metrics string
}

func readServeOptions(args []string) (o serveOptions, err error) {
	o.Config = sshapp.DefaultConfig()
	flags, limits := newFlags("serve"), &o.Limits
	flags.StringVar(&o.listen, "listen", ":2222", "the `ADDR` to listen on")
	flags.StringVar(&o.Data, "data", "", dataHelp)
	flags.StringVar(&o.Title, "title", o.Title, "the `TEXT` at the top of the lobby")
	flags.StringVar(&o.PublicHost, "public-host", "", "the `HOST[:PORT]` that players type, for invitations and share texts")
	flags.StringVar(&o.AdminKeys, "admin-keys", "", "a `FILE` of the public keys that may run admin over SSH")
	flags.StringVar(&o.AllowKeys, "allow-keys", "", "a `FILE` of the only public keys that may come in")
	flags.BoolVar(&o.NoGuests, "no-guests", false, "refuse people without a key")
	flags.IntVar(&limits.Sessions, "max-sessions", limits.Sessions, "at most `N` sessions at once")
	flags.IntVar(&limits.PerAddress, "max-per-ip", limits.PerAddress, "at most `N` connections from one address; 0 lifts every limit on an address")
	flags.DurationVar(&limits.Idle, "idle-timeout", limits.Idle, "disconnect after `D` without a key; 0 is never")
	relays := flags.StringSlice("proxy-from", nil, "believe PROXY protocol headers from this `CIDR`; may be repeated")
	flags.StringVar(&o.metrics, "metrics", "", "serve /metrics and /healthz on this `ADDR`")
	format := flags.String("log-format", "text", "`text|json`")
	const details = "Hosts the arcade. Each flag is also a variable, as ARCADE_MAX_PER_IP; the flag wins.\nSIGHUP reads the key files again."
	if err := parse(flags, args, 0, details); err != nil {
		return o, err
	}
	if err := fillFromEnvironment(flags); err != nil {
		return o, err
	}
	switch {
	case limits.Sessions < 1:
		return o, usageError("--max-sessions must be at least 1")
	case limits.PerAddress < 0 || limits.Idle < 0:
		return o, usageError("--max-per-ip and --idle-timeout cannot be negative")
	case strings.ContainsAny(o.PublicHost, " /"):
		return o, usageError("--public-host takes a host and perhaps a port, such as arcade.example.com:2222")
	case *format == "text":
		o.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
	case *format == "json":
		o.Log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	default:
		return o, usageError(fmt.Sprintf("--log-format takes text or json, not %.60q", *format))
	}
	if o.ProxyFrom, err = parseRanges(*relays); err != nil {
		return o, err
	}
	o.Data, err = dataFolder(o.Data)
	return o, err
}

func parseRanges(texts []string) (ranges []netip.Prefix, err error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if address, err := netip.ParseAddr(text); err == nil {
			text = fmt.Sprint(address, "/", address.BitLen())
		}
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, usageError(fmt.Sprintf("--proxy-from takes a range such as 10.0.0.0/8, not %.60q", text))
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}

func listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address) // with TCP keepalives, by default
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("cannot listen on %s: the port is already in use; stop what is there, or choose another with %s", address, flag)
	case errors.Is(err, syscall.EACCES):
		return nil, fmt.Errorf("cannot listen on %s: a port below 1024 needs CAP_NET_BIND_SERVICE; choose another with %s", address, flag)
	case errors.As(err, new(*net.AddrError)):
		return nil, usageError(fmt.Sprintf("%s takes an address such as :2222 or 127.0.0.1:2222, not %.60q", flag, address))
	case err != nil:
		return nil, fmt.Errorf("cannot listen on %s: %w; check %s", address, err, flag)
	}
	return listener, nil
}

func serve(args []string) error {
	o, err := readServeOptions(args)
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(90) // a step makes little garbage, so less headroom costs little
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // a log that nobody reads is no reason to stop

	var metrics net.Listener
	listener, err := listen("--listen", o.listen)
	if err == nil && o.metrics != "" {
		metrics, err = listen("--metrics", o.metrics)
	}
	if err != nil {
		return err
	}
	server, err := sshapp.NewServer(o.Config, listener)
	if err != nil {
		return err
	}
	stopped := make(chan error, 2)
	go func() { stopped <- server.Serve() }()
	started := o.Log.With("listen", listener.Addr().String(), "data", o.Data)
	if metrics != nil {
		web := &http.Server{Handler: server.MetricsHandler(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
		go func() { stopped <- web.Serve(metrics) }()
		started = started.With("metrics", metrics.Addr().String())
	}
	started.Info("started", "host_key", gossh.FingerprintSHA256(server.HostKeys()[0]))
	fmt.Printf("The arcade is open. To play:\n\n  %s\n\nHost key: %s (ED25519)\n", server.ConnectCommand(), gossh.FingerprintSHA256(server.HostKeys()[0]))
	return errors.Join(supervise(server, o.Log, signals, stopped), server.Close())
}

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
				log.Error("the key files were not read again; the old lists stay", "error", err)
			} else {
				log.Info("the key files were read again")
			}
		}
	}
}
