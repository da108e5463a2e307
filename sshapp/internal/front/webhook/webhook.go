// Package webhook posts the public news to a chat, as {"text": …}.
package webhook

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

const (
	gatherTime  = 5 * time.Second // which also keeps under Slack's one post a second
	timeout     = 10 * time.Second
	maxWaiting  = 100  // lines; the oldest give way
	maxText     = 1900 // bytes; Discord takes 2,000 characters, the others more
	maxTries    = 5
	firstRetry  = 30 * time.Second
	longestWait = time.Hour
)

// Poster is safe for concurrent use.
type Poster struct {
	url    string // a secret
	link   func(news.Item) string
	clock  clock.Clock
	log    *slog.Logger
	client http.Client
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	waiting []string
	busy    bool // a post is planned or under way
}

// Check says what is wrong with an address, without repeating it.
func Check(address string) error {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("--webhook takes a URL that starts with https:// or http://")
	}
	return nil
}

// New takes an address that Check passes. Link returns an item's page, or "".
func New(address string, link func(news.Item) string, c clock.Clock, log *slog.Logger) *Poster {
	p := &Poster{url: address, link: link, clock: c, log: log}
	p.client = http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	return p
}

// Close drops what has not been posted.
func (p *Poster) Close() { p.cancel() }

// A name goes between backticks, where none of the three reads markup. Slack finds
// links even there, so a word joiner follows each dot.
var quoting = strings.NewReplacer("`", "'", ".", ".\u2060", "@", "@\u2060", "&", "&amp;", "<", "&lt;", ">", "&gt;")

// Post never blocks.
func (p *Poster) Post(items []news.Item) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, item := range items {
		if item.Name != "" {
			item.Name = "`" + quoting.Replace(item.Name) + "`"
		}
		p.waiting = append(p.waiting, strings.TrimSpace(item.Text()+" "+p.link(item)))
	}
	if extra := len(p.waiting) - maxWaiting; extra > 0 {
		p.waiting = slices.Delete(p.waiting, 0, extra)
	}
	p.plan()
}

// plan needs the lock.
func (p *Poster) plan() {
	if !p.busy && len(p.waiting) > 0 {
		p.busy = true
		p.clock.AfterFunc(gatherTime, func() { go p.try(p.take(), 1) })
	}
}

func (p *Poster) take() (text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := 1
	for text = p.waiting[0]; n < len(p.waiting) && len(text)+1+len(p.waiting[n]) <= maxText; n++ {
		text += "\n" + p.waiting[n]
	}
	p.waiting = slices.Delete(p.waiting, 0, n)
	return text
}

func (p *Poster) try(text string, tries int) {
	wait, err := p.send(text, firstRetry<<(tries-1))
	switch {
	case p.ctx.Err() != nil:
		return
	case err != nil && wait > 0 && tries < maxTries:
		p.log.Warn("the webhook failed; will retry", "error", err, "in", wait)
		p.clock.AfterFunc(wait, func() { go p.try(text, tries+1) })
		return
	case err != nil:
		p.log.Warn("the webhook failed, and that news is dropped", "error", err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy = false
	p.plan()
}

// send returns how long to wait before another try, or 0 if that is no use. Its errors have nothing of the address.
func (p *Poster) send(text string, backOff time.Duration) (wait time.Duration, err error) {
	body, _ := json.Marshal(map[string]string{"text": text}) // a string cannot fail
	request, err := http.NewRequestWithContext(p.ctx, http.MethodPost, p.url, bytes.NewReader(body))
	if err != nil {
		return 0, errors.New("its address is no URL")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := p.client.Do(request)
	if err != nil {
		return backOff, unreachable(err)
	}
	defer response.Body.Close()
	err = fmt.Errorf("status %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch status := response.StatusCode; {
	case status < http.StatusMultipleChoices:
		return 0, nil
	case status != http.StatusTooManyRequests && status < http.StatusInternalServerError:
		return 0, err
	}
	// Discord's usual address gives Retry-After in milliseconds, and its own header in seconds.
	asked := cmp.Or(response.Header.Get("X-RateLimit-Reset-After"), response.Header.Get("Retry-After"))
	if seconds, bad := strconv.ParseFloat(asked, 64); bad == nil {
		backOff = time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second))
	} else if at, bad := http.ParseTime(asked); bad == nil {
		backOff = at.Sub(p.clock.Now())
	}
	return min(max(time.Second, backOff), longestWait), err
}

func unreachable(err error) error {
	var errno syscall.Errno
	switch {
	case os.IsTimeout(err):
		return fmt.Errorf("no answer within %v", timeout)
	case errors.As(err, new(*net.DNSError)):
		return errors.New("its host's name was not found")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return errors.New("its certificate is not trusted")
	case errors.As(err, &errno):
		return errno
	default:
		return errors.New("the connection failed")
	}
}
