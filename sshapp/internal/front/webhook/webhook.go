// Package webhook posts the arcade's public news to a chat service such as Slack or Discord, as the JSON object {"text": …}.
package webhook

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

const (
	gatherTime  = 5 * time.Second // how long news is collected for one post; Slack allows one post a second
	maxWaiting  = 100             // texts; beyond this the oldest are dropped
	maxText     = 1900            // bytes in a post; Discord allows 2,000 characters, and other services more
	maxFailures = 5
	firstRetry  = 30 * time.Second
	longestWait = 24 * time.Hour
)

// Options say where a Poster posts, and what it depends on.
type Options struct {
	// Address is a secret. It has passed Check, or is empty if the arcade has no webhook.
	Address string
	// Link returns the URL of a page of the site, or "" if the arcade has no public site.
	Link  func(path string) string
	Store *persist.Store
	Clock clock.Clock
	Log   *slog.Logger
}

// Poster posts news to a webhook in the background, and retries when a post fails. It is safe for concurrent use.
type Poster struct {
	o       Options
	chat    chat
	ctx     context.Context
	cancel  context.CancelFunc
	posting sync.WaitGroup

	mu sync.Mutex
	outbox
	failures int           // how often the current text has failed, apart from rate limits
	backoff  time.Duration // the shortest wait after the next rate limit; it doubles each time
	busy     bool          // a post is planned or under way
	closed   bool
}

// outbox is the news that the chat has not yet accepted.
type outbox struct {
	Current   string    `json:"current,omitzero"` // the text that is being posted, or that waits for another try
	Waiting   []string  `json:"waiting,omitzero"`
	NotBefore time.Time `json:"not_before,omitzero"` // when the next try is due
}

func (o outbox) empty() bool { return o.Current == "" && len(o.Waiting) == 0 }

// outboxes holds the outbox, under outboxKey, from a stop until the next start.
const outboxes persist.Collection[outbox] = "webhook"

const outboxKey = "unsent"

// New returns a Poster with nothing to post.
func New(o Options) *Poster {
	p := &Poster{o: o, chat: newChat(o.Address, o.Clock)}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	return p
}

// Resume takes over the news that the last Close could not post. If the arcade no longer has a webhook, that news is dropped.
func (p *Poster) Resume() {
	var left outbox
	var found bool
	err := p.o.Store.View(func(tx *persist.Tx) error {
		left, found = outboxes.Get(tx, outboxKey)
		return nil
	})
	if found {
		err = errors.Join(err, p.o.Store.Update(func(tx *persist.Tx) error {
			outboxes.Delete(tx, outboxKey)
			return nil
		}))
	}
	if err != nil {
		p.o.Log.Warn("the news that waited for the webhook could not be taken from the database", "error", err)
	}
	if err != nil || p.o.Address == "" {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if left.Current != "" {
		left.Waiting = slices.Insert(left.Waiting, 0, left.Current)
	}
	p.Waiting, p.NotBefore = append(left.Waiting, p.Waiting...), left.NotBefore
	p.schedule(max(gatherTime, min(p.NotBefore.Sub(p.o.Clock.Now()), longestWait)))
}

// Close posts the waiting news at once, unless a retry is not yet due. What has
// not arrived by the deadline, which is in real time, is stored for Resume.
func (p *Poster) Close(deadline time.Time) error {
	defer p.cancel()
	defer time.AfterFunc(time.Until(deadline), p.cancel).Stop()
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.posting.Wait()

	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.empty() && p.ctx.Err() == nil && !p.o.Clock.Now().Before(p.NotBefore) {
		p.postNext()
	}
	if p.empty() {
		return nil
	}
	p.o.Log.Info("some news has not reached the webhook, and will be posted after the next start")
	return p.o.Store.Update(func(tx *persist.Tx) error {
		outboxes.Put(tx, outboxKey, p.outbox)
		return nil
	})
}

// quoting escapes a player's name, which quote puts between backticks so that no chat reads it as markup. Slack finds links even there, so
// an invisible word joiner follows each dot and each @.
var quoting = strings.NewReplacer("`", "'", ".", ".\u2060", "@", "@\u2060", "&", "&amp;", "<", "&lt;", ">", "&gt;")

func quote(name string) string { return "`" + quoting.Replace(name) + "`" }

// Post queues news for the chat. It never waits for the chat.
func (p *Poster) Post(posts []news.Post) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, post := range posts {
		text := post.Write(quote)
		if link := p.o.Link(post.Path); link != "" && post.Path != "" {
			text += " " + link
		}
		p.Waiting = append(p.Waiting, text)
	}
	if extra := len(p.Waiting) - maxWaiting; extra > 0 {
		p.Waiting = slices.Delete(p.Waiting, 0, extra)
	}
	p.schedule(gatherTime)
}

// schedule schedules the next post, unless one is planned already. The caller holds the lock.
func (p *Poster) schedule(wait time.Duration) {
	if p.busy || p.closed || p.empty() {
		return
	}
	p.busy = true
	p.o.Clock.AfterFunc(wait, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.closed {
			return
		}
		p.posting.Go(func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			wait := p.postNext()
			p.busy = false
			p.schedule(wait)
		})
	})
}

// postNext makes one try, and returns how long to wait before the next post.
// The caller holds the lock, which postNext releases while it waits for the chat.
func (p *Poster) postNext() (wait time.Duration) {
	if p.Current == "" {
		p.Current, p.failures, p.backoff = p.takeText(), 0, time.Second
	}
	text := p.Current
	p.NotBefore = time.Time{}
	p.mu.Unlock()
	failed := p.chat.post(p.ctx, text)
	p.mu.Lock()
	switch {
	case failed == nil:
		p.Current = ""
		return gatherTime
	case p.ctx.Err() != nil:
		return 0
	case failed.rateLimited: // The chat will take the text later, so this try does not count.
		wait = max(failed.wait, p.backoff)
		p.backoff = min(2*p.backoff, time.Hour)
	case failed.temporary && p.failures+1 < maxFailures:
		wait = max(failed.wait, firstRetry<<p.failures)
		p.failures++
	default:
		p.o.Log.Warn("the webhook failed, and that news is dropped", "error", failed.cause)
		p.Current = ""
		return gatherTime
	}
	p.o.Log.Warn("the webhook failed; will retry", "error", failed.cause, "in", wait)
	p.NotBefore = p.o.Clock.Now().Add(wait)
	return wait
}

// takeText joins as many waiting texts as fit in one post. The caller holds the lock.
func (p *Poster) takeText() (text string) {
	n := 1
	for text = p.Waiting[0]; n < len(p.Waiting) && len(text)+1+len(p.Waiting[n]) <= maxText; n++ {
		text += "\n" + p.Waiting[n]
	}
	p.Waiting = slices.Delete(p.Waiting, 0, n)
	return text
}
