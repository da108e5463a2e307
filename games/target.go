package games

import "errors"

// TargetedMove is a move and what it acts on, such as a cell.
type TargetedMove struct {
	Move   Move
	Target uint16
}

// TargetedState is the State of a game whose moves have targets. Its Apply is ApplyTo with target 0.
type TargetedState interface {
	State
	ApplyTo(m Move, target uint16) error
}

// TargetedView is the View of such a game. The arcade calls HandleTargeted in place of Handle.
type TargetedView interface {
	View
	HandleTargeted(State, Input) ([]TargetedMove, error)
}

// MovesFor returns the moves that any view reads in an input.
func MovesFor(v View, s State, in Input) ([]TargetedMove, error) {
	return movesInto(make([]TargetedMove, 0, 1), v, s, in) // inlined, so the usual one move is on the caller's stack
}

// movesInto uses the room that it is given unless the view brings its own.
func movesInto(room []TargetedMove, v View, s State, in Input) ([]TargetedMove, error) {
	if view, is := v.(TargetedView); is {
		return view.HandleTargeted(s, in)
	}
	moves, err := v.Handle(s, in)
	for _, m := range moves {
		room = append(room, TargetedMove{Move: m})
	}
	return room, err
}

// Apply makes the move in any state.
func (m TargetedMove) Apply(s State) error {
	if targeted, is := s.(TargetedState); is {
		return targeted.ApplyTo(m.Move, m.Target)
	}
	if m.Target != 0 {
		return errors.New("this game's moves have no target")
	}
	return s.Apply(m.Move)
}
