package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games"
)

var plainSentences = regexp.MustCompile(`^[\pL\pN]+([ ,;:.'-]{1,2}[\pL\pN]+)*\.$`)

func arePlain(lines ...string) error {
	for _, line := range lines {
		if !plainSentences.MatchString(line) {
			return fmt.Errorf("%q must be words and simple punctuation that end in a full stop", line)
		}
	}
	return nil
}

func boardIsSpoken(game *games.Game, s games.State) error {
	lines := game.NewView().(games.SpeakingView).Board(s)
	if len(lines) == 0 {
		return errors.New("the view's Board returns no lines")
	}
	return arePlain(lines...)
}

// wordsAreHeard checks that the view understands each of its own examples. It then tries variations of the examples, with other digits
// and with words added or missing.
func wordsAreHeard(mode *games.Mode, seed games.Seed, r *games.Rand) error {
	play, err := mode.Replay(mode.Game.Opened(mode.NewRecord(seed)))
	if err != nil {
		return err
	}
	view := mode.Game.NewView().(games.SpeakingView)
	examples := view.Words()
	if is[games.Adviser](play.State()) {
		examples = append(examples, games.KeyHelp{Key: "tip"})
	}
	for _, example := range examples {
		if _, err := view.Hear(play.State(), strings.Fields(example.Key)); errors.Is(err, games.ErrUnheard) {
			return fmt.Errorf("the view does not understand its own example %q", example.Key)
		}
	}
	for n := 0; n < 20 && err == nil && play.Result().Outcome == games.Playing; n++ {
		line := strings.Map(func(c rune) rune {
			if unicode.IsDigit(c) {
				return '0' + rune(r.IntN(5))
			}
			return c
		}, examples[r.IntN(len(examples))].Key+[]string{"", "", "0", " 0"}[r.IntN(4)])
		words := strings.Fields(line)
		err = hear(mode.Game, play, view, words[:max(1, len(words)-r.IntN(5)/4)])
	}
	return err
}

func hear(game *games.Game, play *games.Play, view games.SpeakingView, words []string) error {
	before := pictureOf(game, play.State())
	reply, refusal := view.Hear(play.State(), words)
	if !slices.Equal(before, pictureOf(game, play.State())) {
		return fmt.Errorf("hearing %q changed the state", words)
	}
	for _, m := range reply.Moves {
		refusal = cmp.Or(refusal, play.Apply(m))
	}
	if refusal == nil {
		return arePlain(reply.Answer())
	}
	return nil
}
