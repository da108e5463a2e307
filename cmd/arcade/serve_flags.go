package main

import (
	"fmt"
	"log/slog"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp"
)

type serveOptions struct {
	sshapp.Config
	metrics, web, logFormat   string
	listen, relays, webRelays []string
	check                     bool
	memory                    int64 // the limit, in bytes
}

func serveCommand() *cobra.Command {
	o := serveOptions{Config: sshapp.DefaultConfig()}
	c := &cobra.Command{
		Use: "serve [flags]", Short: "host the arcade over SSH", Args: atMost(0),
		Long: "Hosts the arcade. Each flag is also a variable, as ARCADE_MAX_PER_IP; the flag wins.\nSIGHUP reads the files again.",
		RunE: func(c *cobra.Command, _ []string) (err error) {
			defer func() {
				if err != nil {
					tellSystemdOfFailure(err)
				}
			}()
			if err := fillFromEnvironment(c.Flags()); err != nil {
				return err
			}
			if c.Flags().Changed("allow-keys") && o.AllowKeys == "" {
				return usageError("--allow-keys is empty, which would open the arcade to all; name a file, or leave the flag out")
			}
			if c.Flags().Changed("proxy-required") && o.ProxyRequired && len(o.relays) == 0 {
				return usageError("--proxy-required needs --proxy-from")
			}
			if o.memory, err = limitMemory(); err != nil {
				return err
			}
			if !c.Flags().Changed("max-sessions") {
				o.Limits.Sessions = sessionsThatFit(o.memory, o.Limits.Sessions)
			}
			if err := o.complete(); err != nil {
				return err
			}
			warnOfStrayVariables(c.Flags(), o.Log)
			if o.check {
				return check(o)
			}
			return serve(o)
		},
	}
	flags, limits := c.Flags(), &o.Limits
	flags.StringSliceVar(&o.listen, "listen", []string{":2222"}, "an `ADDR` to listen on; may be repeated, and shared lines name the first")
	flags.StringVar(&o.Data, "data", "", dataHelp)
	flags.StringVar(&o.Title, "title", o.Title, "the `TEXT` at the top of the lobby")
	flags.StringVar(&o.PublicHost, "public-host", "", "the `HOST[:PORT]` that players type, for invitations and share texts")
	flags.StringVar(&o.TimeZone, "timezone", "", "the `AREA/CITY` in which days begin; it is stored, and is UTC at first")
	flags.StringVar(&o.AdminKeys, "admin-keys", "", "a `FILE` of the public keys that may run admin over SSH")
	flags.StringVar(&o.AllowKeys, "allow-keys", "", "a `FILE` of the only public keys that may come in")
	flags.StringVar(&o.BlockedNames, "blocked-names", "", "a `FILE` of words that no new name may contain")
	flags.StringVar(&o.MOTD, "motd", "", "a `FILE` with a message for the lobby")
	flags.StringVar(&o.Webhook, "webhook", "", "post the public news to this `URL` of Slack, Mattermost or Discord")
	flags.BoolVar(&o.NoGuests, "no-guests", false, "refuse people without a key")
	flags.IntVar(&limits.Sessions, "max-sessions", limits.Sessions, "at most `N` sessions at once; the default is lower if memory is short")
	flags.IntVar(&limits.PerAddress, "max-per-ip", limits.PerAddress,
		"at most `N` connections from one address; 0 turns off the limits on an address, but for wrong link codes")
	flags.DurationVar(&limits.Idle, "idle-timeout", limits.Idle, "disconnect after `D` without a key; 0 is never")
	flags.StringSliceVar(&o.relays, "proxy-from", nil, "believe PROXY protocol headers from this `CIDR`; may be repeated")
	flags.BoolVar(&o.ProxyRequired, "proxy-required", o.ProxyRequired, "refuse a connection from such a relay that has no header")
	flags.StringVar(&o.web, "web", "", "serve the web site, which only reads, on this `ADDR`")
	flags.BoolVar(&o.WebPublic, "web-public", false, "show names, tables and replays on the site, even with --allow-keys")
	flags.StringSliceVar(&o.webRelays, "web-proxy-from", nil, "believe X-Forwarded-For from this `CIDR`; may be repeated")
	flags.StringVar(&o.PublicURL, "public-url", "", "the site's `URL`, for links in shared texts, challenges, clubs and the webhook")
	flags.StringVar(&o.Contact, "contact", "", "a `TEXT` for the site that says how to reach you")
	flags.IntVar(&o.KeepBackups, "keep-backups", o.KeepBackups, "keep the last `N` daily backups")
	flags.StringVar(&o.metrics, "metrics", "", "serve /metrics and /healthz on this `ADDR`")
	flags.StringVar(&o.logFormat, "log-format", "text", "the log's format: `text|json`")
	flags.BoolVar(&o.check, "check", false, "read the flags and files as a start would, change nothing, and exit")
	return c
}

// complete checks the flags, and works out what follows from them.
func (o *serveOptions) complete() (err error) {
	for i := range o.listen {
		o.listen[i] = strings.TrimSpace(o.listen[i])
	}
	switch {
	case len(o.listen) == 0 || slices.Contains(o.listen, ""):
		return notAnAddress("--listen", "")
	case o.Limits.Sessions < 1:
		return usageError("--max-sessions must be at least 1")
	case o.KeepBackups < 1:
		return usageError("--keep-backups must be at least 1")
	case o.Limits.PerAddress < 0 || o.Limits.Idle < 0:
		return usageError("--max-per-ip and --idle-timeout cannot be negative")
	case strings.ContainsAny(o.PublicHost, " /"):
		return usageError("--public-host takes a host and perhaps a port, such as arcade.example.com:2222")
	case o.PublicURL != "" && !siteURL.MatchString(o.PublicURL):
		const wanted = "a site's address, such as https://arcade.example.com or https://example.com/arcade/"
		return usageError(fmt.Sprintf("--public-url takes %s, not %.60q", wanted, o.PublicURL))
	case o.logFormat == "text":
		o.Log = newLog(slog.NewTextHandler)
	case o.logFormat == "json":
		o.Log = newLog(slog.NewJSONHandler)
	default:
		return usageError(fmt.Sprintf("--log-format takes text or json, not %.60q", o.logFormat))
	}
	o.ProxyFrom, err = parseRanges("--proxy-from", o.relays)
	if err == nil {
		o.WebProxyFrom, err = parseRanges("--web-proxy-from", o.webRelays)
	}
	if err != nil {
		return err
	}
	o.Data, err = dataFolder(o.Data)
	return err
}

var siteURL = regexp.MustCompile(`^https?://[^\s/?#@]+(/[\w~-][\w.~-]*)*/?$`)

func parseRanges(flag string, texts []string) (ranges []netip.Prefix, err error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if address, err := netip.ParseAddr(text); err == nil {
			text = fmt.Sprint(address, "/", address.BitLen())
		}
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, usageError(fmt.Sprintf("%s takes a range such as 10.0.0.0/8, not %.60q", flag, text))
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}
