package games

// Cloner is a Stepper that can copy itself. The arcade makes up for a distant
// player's delay in any such game, by placing a move at the step that they saw.
type Cloner interface {
	Stepper
	// Clone returns a state that shares nothing that changes with this one.
	Clone() Cloner
}

// past is a copy of a play's state that trails it. No event lies between the two.
type past struct {
	state Cloner
	at    uint32
	depth uint32
}

// Remember lets Rewind go back by up to so many steps, from now on. It reports
// whether it will: that takes a Cloner, and more than 0 steps.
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

// Rewind goes back towards a moment, as far as is remembered and never before
// the latest event. So the record stays one that could have been played straight.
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

// trail keeps the copy within its depth of the present.
func (p *Play) trail() {
	for ; p.past.state != nil && p.record.End-p.past.at > p.past.depth; p.past.at++ {
		p.past.state.Step()
	}
}

// anchor makes the present the earliest moment that Rewind can reach.
func (p *Play) anchor() {
	if p.past.state != nil {
		p.past.state, p.past.at = p.state.(Cloner).Clone(), p.record.End
	}
}
