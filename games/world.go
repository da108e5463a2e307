package games

// World is a field that several players share, and that they can join or leave at any time. Like a State it is pure: the same calls
// always give the same results. Seats are numbered from 0 to Seats()-1.
type World interface {
	Seats() int
	// Join seats a person. It fails when people hold every seat.
	Join() (seat int, ok bool)
	Leave(seat int)
	Handle(seat int, in Input)
	Step()
	// Contender says who is in a seat, if anyone.
	Contender(seat int) (c Contender, taken bool)
	// Paint draws the world as seen from a seat, on a canvas of at least FieldSize.
	Paint(c Canvas, seat int)
}

// Contender is a line of a World's scoreboard.
type Contender struct {
	Bot         bool
	Name        string // a bot's name, if it has one
	Score, Best int
	Hue         int    // the colour in which other players see this contender
	Out         string // why the contender is out and waiting to come back; empty while they play
}

// ForgivingWorld is a World that can make up for a distant player's delay,
// although it cannot be rewound.
type ForgivingWorld interface {
	World
	// Forgive sets how many steps a seat may wait when the next step would put it out. Input that is still on its way from the player can
	// then arrive in time to save the seat.
	Forgive(seat, steps int)
}

// LabelledWorld is a World in which names can be shown beside their pieces.
type LabelledWorld interface {
	World
	// Label returns the cell on which a seat's name should be centred, in the picture that Paint draws for the seat viewer on a canvas of
	// the given size. shown is false if the name should be left out.
	Label(size Size, viewer, seat int) (x, y int, shown bool)
}
