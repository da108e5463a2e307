package together

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// lane is what a wall says about one player.
type lane struct {
	large, small string // the player's figure, for large letters and for ordinary text
	done, goal   int    // for the bar
	role         games.Role
}

// paintLanes draws each player's name and figure in large letters, over a bar. If there are too many players for that, the leaders get
// such lanes, and the others a line each.
func paintLanes(c games.Canvas, all []race.Standing, of func(race.Standing) lane) {
	const margin = 3 // has the rank
	count, step := len(all), min(c.H/max(1, len(all)), 2*widget.LargeHeight+2)
	if step < widget.LargeHeight {
		step = widget.LargeHeight + 1
		count = c.H * 3 / 5 / step
	}
	names, figures := 1, 1
	for _, who := range all[:count] {
		name, _ := widget.LargeWidth(c.Look, largeName(who))
		figure, _ := widget.LargeWidth(c.Look, of(who).large)
		names, figures = max(names, name), max(figures, figure)
	}
	scale := max(1, min((step-1)/widget.LargeHeight, (c.W-margin)/(names+figures+2)))
	height := scale * widget.LargeHeight
	const leastBar = 8 // with its margins, where it stands between the name and the figure
	if names = min(names, (c.W-margin-2)/scale-figures); step == height {
		names = min(names, c.W-margin-figures-leastBar)
	}
	if step = min(step, height+2); count == len(all) {
		c = widget.Below(c, (c.H-count*step)/2)
	}
	for i, who := range all[:count] {
		l, box := of(who), c.Sub(margin, i*step, games.Size{W: c.W - margin, H: height})
		widget.Write(c, 0, i*step+height/2, strconv.Itoa(who.Place), widget.RankRole(who.Place))
		width := min(scale*figures, box.W/2)
		widget.Large(box.Sub(box.W-width, 0, box.Size), l.large, l.role, widget.AlignRight)
		name := cutToFit(c.Look, largeName(who), names)
		widget.Large(box.Sub(0, 0, games.Size{W: box.W - width - 1, H: height}), name, games.Plain, widget.AlignLeft)
		if gap := box.W - width - scale*names - 4; step == height {
			widget.Bar(box.Sub(scale*names+2, 1, games.Size{W: gap, H: 1}), l.done, l.goal, l.role)
			continue
		}
		line := c.Sub(margin, i*step+height, games.Size{W: box.W, H: 1})
		const caption = 22
		widget.Write(line, 0, 0, who.Name+"  "+strings.TrimSpace(l.small), games.Muted)
		widget.Bar(line.Sub(max(caption, term.TextWidth(who.Name+l.small)+3), 0, line.Size), l.done, l.goal, l.role)
	}
	paintCrowd(widget.Below(c, count*step), all[count:], func(who race.Standing) string { return of(who).small })
}

// cutToFit drops the last letters of a name until its large letters take at most width columns. It keeps at least three.
func cutToFit(look games.Look, name string, width int) string {
	for columns, drawable := widget.LargeWidth(look, name); drawable && columns > width && len(name) > 3; {
		_, size := utf8.DecodeLastRuneInString(name)
		name = name[:len(name)-size]
		columns, _ = widget.LargeWidth(look, name)
	}
	return name
}

// largeName returns a player's name, without the word that marks a guest who has chosen one.
func largeName(who race.Standing) string {
	if name, guest := strings.CutPrefix(who.Name, "guest "); guest && strings.ContainsFunc(name, unicode.IsLetter) {
		return name
	}
	return who.Name
}

// columnWidth has room for a place, a name and a figure.
const columnWidth = 26

// paintCrowd paints as many standings as fit, in columns.
func paintCrowd(c games.Canvas, all []race.Standing, figure func(race.Standing) string) {
	columns := max(1, min(c.W/columnWidth, (len(all)+c.H-1)/max(1, c.H)))
	width := min(c.W/columns, columnWidth+8)
	for i, who := range all[:min(len(all), columns*max(0, c.H))] {
		row := c.Sub((c.W-columns*width)/2+i/c.H*width+1, i%c.H, games.Size{W: min(width-4, columnWidth), H: 1})
		field.PaintPlace(row, 2, who, figure(who), games.Strong)
	}
}
