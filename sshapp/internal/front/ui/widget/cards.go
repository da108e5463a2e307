package widget

import "github.com/arcade/arcade/games"

// Card is a box with a title, around a picture or some text.
type Card struct {
	Title string
	// Framed puts the contents inside a frame, which carries the title. Without a frame the contents
	// get the whole box, and the title is written over the middle of their first line.
	Framed bool
	Key    rune // what a click on the card presses, or 0 if the card cannot be clicked
	Paint  func(inside games.Canvas)
}

// Card draws a card that fills a canvas.
func (p *Page) Card(box games.Canvas, card Card) {
	if card.Framed {
		card.Paint(Panel(box, card.Title, games.Wall))
	} else {
		card.Paint(box)
		Centre(box, 0, " "+card.Title+" ", games.Accent)
	}
	if card.Key != 0 {
		p.Offer(box, NoLine, card.Key)
	}
}

// Cards divides a canvas into a grid of equal boxes, and fills the boxes row by row with as many of the cards as fit.
func (p *Page) Cards(area games.Canvas, columns, rows int, cards []Card) {
	size := games.Size{W: area.W / columns, H: area.H / rows}
	for i, card := range cards[:min(len(cards), columns*rows)] {
		p.Card(area.Sub(i%columns*size.W, i/columns*size.H, size), card)
	}
}
