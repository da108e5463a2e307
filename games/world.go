package games

// World is a field that players share, and drop into and out of at any time.
// Like a State it is pure. Seats are numbered from 0 to Seats()-1.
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
	Name        string // a bot's, if it has one
	Score, Best int
	Hue         int    // the colour in which others see them
	Out         string // why they are waiting to come back, if they are
}

// ForgivingWorld is a World that can make up for a distant player's delay,
// although it cannot be rewound.
type ForgivingWorld interface {
	World
	// Forgive has a step that would put a seat out wait, up to so many steps,
	// for input that may be on its way.
	Forgive(seat, steps int)
}

// LabelledWorld is a World in which names can be shown beside their pieces.
type LabelledWorld interface {
	World
	// Label returns the cell at whose middle a seat's name belongs, in what Paint draws for a viewer on so many cells.
	Label(size Size, viewer, seat int) (x, y int, shown bool)
}
