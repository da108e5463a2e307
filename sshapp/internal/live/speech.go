package live

import "github.com/arcade/arcade/games"

// Hear makes the moves that a view reads in a line's words, and returns its answer. Its error says why something was refused.
func (r *Run) Hear(client *Client, view games.SpeakingView, words []string) (answer string, made Made, err error) {
	r.changeFor(client, func() {
		var reply games.Reply
		err = r.admits(client)
		if err == nil {
			reply, err = view.Hear(r.play.State(), words)
		}
		if err == nil {
			made, err = r.makeAll(reply.Moves)
		}
		if err == nil {
			answer = reply.Answer()
		}
	})
	return answer, made, err
}

// Board says the position.
func (r *Run) Board(view games.SpeakingView) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ending == Broken {
		return nil
	}
	return view.Board(r.play.State())
}

// Ask answers a question about a run that is over. It returns "" for anything else.
func (r *Run) Ask(view games.SpeakingView, words []string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ending != Broken {
		if reply, err := view.Hear(r.play.State(), words); err == nil && reply.Moves == nil {
			return reply.Answer()
		}
	}
	return ""
}
