package games

// Figure is a number by which a game's players judge a run.
type Figure struct {
	Name  string // at most ten columns
	Shown Places
	// Of writes the figure, or "" if the run has none. In a table it gets only
	// Time, Moves, Steps, Score and Counts.
	Of func(Result) string
	// Spoils is set if it tells something of the deal. It must come from Counts, and be "" when they are zero.
	Spoils bool
}

// Places is a set of the places where a Figure is shown.
type Places uint8

// The places.
const (
	InPlay Places = 1 << iota
	OnResult
	InTable
)

// FiguresIn returns those of the game's figures that are shown in a place.
func (g *Game) FiguresIn(place Places) (figures []Figure) {
	for _, f := range g.Figures {
		if f.Shown&place != 0 {
			figures = append(figures, f)
		}
	}
	return figures
}

// Milestone is something that a run can reach on its way.
type Milestone struct {
	Name string // at most ten columns
	// Reached gets what a Figure gets in a table.
	Reached func(Result) bool
	// Cheer is optional. It is shown, with confetti, as a run reaches it. At most 38 columns.
	Cheer string
}
