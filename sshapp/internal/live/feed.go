package live

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
)

// Activity is what a player has on screen: a run, a seat in the arena, or nothing.
type Activity struct {
	Mode   *games.Mode
	Run    *Run
	Race   bool      // the run is in one
	Client *Client   // whose screen it is on, which Publish fills in
	Day    date.Date // of a daily's deal
}

// Playing returns the mode, or nil once its run is over.
func (a Activity) Playing() *games.Mode {
	if a.Run != nil && a.Run.Snapshot().Phase == Over {
		return nil
	}
	return a.Mode
}

// Feed is where others can watch a player. The zero value shows nothing.
type Feed struct {
	Watchers Subscribers

	mu       sync.Mutex
	activity Activity
}

// Current returns what the player last put on a screen of theirs.
func (f *Feed) Current() Activity {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.activity
}

// Client is one of a player's screens.
type Client struct {
	Stepped Signal // hears when its own game on a timer has moved on and is still going, or a frame is due
	Resized Signal
	Signal  Signal // hears of any other change to what the screen shows
	Feed    *Feed

	roundTrip, lastKey atomic.Int64
}

// SetLastKey notes when its player pressed something.
func (c *Client) SetLastKey(t time.Time) { c.lastKey.Store(t.UnixMilli()) }

// LastKey returns what SetLastKey noted.
func (c *Client) LastKey() time.Time { return time.UnixMilli(c.lastKey.Load()) }

// SetRoundTrip notes how long the way to the screen and back takes.
func (c *Client) SetRoundTrip(d time.Duration) { c.roundTrip.Store(int64(d)) }

// RoundTrip returns 0 until it has been measured.
func (c *Client) RoundTrip() time.Duration { return time.Duration(c.roundTrip.Load()) }

// NewClient returns a screen of the player whose feed it is.
func NewClient(feed *Feed) *Client {
	return &Client{Feed: feed}
}

// DropListeners frees what they hold: an unfinished run keeps its last client for a day.
func (c *Client) DropListeners() {
	c.Stepped.Listen(nil)
	c.Resized.Listen(nil)
	c.Signal.Listen(nil)
}

// Publish puts an activity on the player's feed. An empty one takes down only
// what this client put there.
func (c *Client) Publish(activity Activity) {
	c.Feed.mu.Lock()
	if activity.Mode != nil || c.Feed.activity.Client == c {
		activity.Client = c
		c.Feed.activity = activity
	}
	c.Feed.mu.Unlock()
	c.Feed.Watchers.Notify()
}

// Refresh makes the player and their watchers look again.
func (c *Client) Refresh() {
	if c != nil {
		c.Signal.Notify()
		c.Feed.Watchers.Notify()
	}
}

// NotifyPlayer makes the player look again, to see how many are watching.
func (f *Feed) NotifyPlayer() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if client := f.activity.Client; client != nil {
		client.Signal.Notify()
	}
}
