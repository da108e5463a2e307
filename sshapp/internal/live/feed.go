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
	Race   bool      // whether the run is part of a race
	Client *Client   // the screen that shows the activity; Publish fills it in
	Day    date.Date // the date of the deal, if the mode is a daily
}

// Playing returns the mode that is being played, or nil if there is none or its run is over.
func (a Activity) Playing() *games.Mode {
	if a.Run != nil && a.Run.Snapshot().Phase == Over {
		return nil
	}
	return a.Mode
}

// Feed lets others watch a player: it holds the player's current activity and the watchers. The zero value shows nothing.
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
	Stepped Signal // notified when the client's own stepped run has taken a step and goes on, or a frame is due
	Resized Signal
	Signal  Signal // notified of any other change to what the screen shows
	Feed    *Feed

	roundTrip, lastKey atomic.Int64
}

// SetLastKey records when the player last pressed a key on this screen.
func (c *Client) SetLastKey(t time.Time) { c.lastKey.Store(t.UnixMilli()) }

// LastKey returns the time that SetLastKey recorded.
func (c *Client) LastKey() time.Time { return time.UnixMilli(c.lastKey.Load()) }

// SetRoundTrip records how long a message takes to reach the screen and come back.
func (c *Client) SetRoundTrip(d time.Duration) { c.roundTrip.Store(int64(d)) }

// RoundTrip returns the time that SetRoundTrip recorded, or 0 before the first measurement.
func (c *Client) RoundTrip() time.Duration { return time.Duration(c.roundTrip.Load()) }

// NewClient returns a new screen for the player who owns the feed.
func NewClient(feed *Feed) *Client {
	return &Client{Feed: feed}
}

// DropListeners removes the listeners of the client's signals, so that their memory can be freed. The client itself may live much
// longer: an unfinished run keeps its last client for a day.
func (c *Client) DropListeners() {
	c.Stepped.Listen(nil)
	c.Resized.Listen(nil)
	c.Signal.Listen(nil)
}

// Publish puts an activity on the player's feed. An empty activity clears the feed, but only if this client published what is there.
func (c *Client) Publish(activity Activity) {
	c.Feed.mu.Lock()
	if activity.Mode != nil || c.Feed.activity.Client == c {
		activity.Client = c
		c.Feed.activity = activity
	}
	c.Feed.mu.Unlock()
	c.Feed.Watchers.Notify()
}

// Refresh tells the player's screen and their watchers to redraw. It does nothing for a nil client.
func (c *Client) Refresh() {
	if c != nil {
		c.Signal.Notify()
		c.Feed.Watchers.Notify()
	}
}

// NotifyPlayer tells the player's screen to redraw, so that it shows the new number of watchers.
func (f *Feed) NotifyPlayer() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if client := f.activity.Client; client != nil {
		client.Signal.Notify()
	}
}
