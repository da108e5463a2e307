package live

import "github.com/arcade/arcade/games"

// Hear passes a typed line to the view, makes the moves that the view returns, and returns the view's answer. If brief is set, a move that
// does not end the game gets the brief answer, which may be "". The error tells the player why something was refused.
func (r *Run) Hear(client *Client, view games.SpeakingView, words []string, brief bool) (answer string, made Made, err error) {
	r.changeFor(client, func() {
		var reply games.Reply
		err = r.acceptsMovesFrom(client)
		if err == nil {
			reply, err = view.Hear(r.play.State(), words)
		}
		if err == nil {
			made, err = r.makeAll(reply.Moves)
		}
		switch {
		case err != nil:
		case !brief || reply.Moves == nil || r.play.State().Status().Outcome != games.Playing:
			answer = reply.Answer()
		case reply.Brief != nil:
			answer = reply.Brief()
		}
	})
	return answer, made, err
}

// Board describes the position in lines of text. It returns nil if the game has panicked.
func (r *Run) Board(view games.SpeakingView) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ending == Broken {
		return nil
	}
	return view.Board(r.play.State())
}

// Ask answers a question about a run that is over. It returns "" if the line is a move, or if the view does not accept it.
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
