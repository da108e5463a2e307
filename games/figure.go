package games

// Figure is a statistic of a game's own, such as the number of mines that are left.
type Figure struct {
	Name  string // at most ten columns
	Shown Places
	// Of returns the figure as text, or "" if the run has no such figure. For a row of a table, only the result's Time, Moves, Steps,
	// Score and Counts are set.
	Of func(Result) string
	// Spoils is set if the figure gives away something about the deal. The arcade hides such a figure from those who must not know the
	// deal yet, by clearing the result's Counts. So Of must compute the figure from Counts, and return "" when they are zero.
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

// FiguresIn returns the game's figures that are shown in the given place.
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
	// Reached reports whether a run has reached the milestone. It may rely only on the result's Time, Moves, Steps, Score and Counts.
	Reached func(Result) bool
	// Cheer is optional. It is a text of at most 38 columns that is shown, with confetti, when a run reaches the milestone.
	Cheer string
}
