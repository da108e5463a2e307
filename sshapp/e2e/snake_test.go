package e2e

import "testing"

func TestTheRabbitHasEarsAndTheFieldHasMarks(t *testing.T) {
	t.Parallel()
	term := start(t).key("ada").open("play snake").see("°°")
	face, marks := term.find("°°"), len(term.marks("·"))
	equal(t, "the ears", term.find("┃┃"), spot{face.x, face.y - 1})
	equal(t, "marks to line up by", marks > 60, true)
	equal(t, "marks that the snake has uncovered", len(term.step(up).step("").step("").marks("·")) >= marks-1, true)
}
