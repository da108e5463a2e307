package games

// Cloner is a Stepper that can copy itself. In such a game the arcade makes up for the delay of a distant player: it rewinds the game,
// and makes each move at the step that was on the player's screen when they pressed the key.
type Cloner interface {
	Stepper
	// Clone returns a copy of the state. Changing either the copy or the original must not affect the other.
	Clone() Cloner
}

// past is a copy of a Play's state as it was at the moment at, which is at most depth steps ago. No event has happened since.
type past struct {
	state Cloner
	at    uint32
	depth uint32
}

// Remember lets Rewind go back by up to the given number of steps, from now on. It reports whether rewinding is now possible, which
// needs a state that is a Cloner and a positive number of steps.
func (p *Play) Remember(steps int) bool {
	state, can := p.state.(Cloner)
	if !can || steps <= 0 {
		p.past = past{}
		return false
	}
	if p.past.state == nil {
		p.past = past{state: state.Clone(), at: p.record.End}
	}
	p.past.depth = uint32(steps)
	return true
}

// Rewind goes back to the moment at, or as near to it as Remember allows. It never goes back past the latest event, so the record is
// always one that could have been played without rewinding.
func (p *Play) Rewind(at uint32) {
	at = max(at, p.past.at)
	if p.past.state == nil || at >= p.record.End {
		return
	}
	state := p.past.state.Clone()
	for range at - p.past.at {
		state.Step()
	}
	p.state, p.record.End = state, at
}

// advancePast steps the remembered copy forward until it is at most depth steps behind the present.
func (p *Play) advancePast() {
	for ; p.past.state != nil && p.record.End-p.past.at > p.past.depth; p.past.at++ {
		p.past.state.Step()
	}
}

// resetPast makes the present the earliest moment that Rewind can reach.
func (p *Play) resetPast() {
	if p.past.state != nil {
		p.past.state, p.past.at = p.state.(Cloner).Clone(), p.record.End
	}
}
