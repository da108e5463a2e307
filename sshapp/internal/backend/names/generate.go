package names

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

var (
	moods = strings.Fields(`agile amber bold brave brisk calm civil cosy crisp deft eager fair fancy fleet fond glad
		grand happy hardy jolly keen kind lucky merry mild neat noble plum proud quick quiet rapid rosy sharp shiny
		silky sleek smart snowy solar spry sunny super swift tidy vivid warm wise witty zesty`)
	animals = strings.Fields(`badger bear beaver bison camel cobra condor crane dingo eagle falcon ferret finch fox
		gecko hare heron ibis jaguar kiwi koala lemur llama lynx magpie marten mole moose newt ocelot orca otter owl
		panda parrot puffin puma quail raven robin seal stork swan tapir tiger toucan walrus whale wombat zebra`)
)

// Generate turns random bytes into a name such as "brave-otter42". If long is set, the name has more digits, for use when the short names
// are taken.
func Generate(random [32]byte, long bool) string {
	draw := func(at, n int) int { return int(binary.BigEndian.Uint32(random[4*at:]) % uint32(n)) }
	number := 10 + draw(2, 90)
	if long {
		number = 100 + draw(2, 9900)
	}
	return fmt.Sprint(moods[draw(0, len(moods))], "-", animals[draw(1, len(animals))], number)
}

// IsGenerated reports whether a name is one that Generate makes.
func IsGenerated(name string) bool {
	stem := strings.TrimRight(name, "0123456789")
	mood, animal, _ := strings.Cut(stem, "-")
	return len(name)-len(stem) >= 2 && slices.Contains(moods, mood) && slices.Contains(animals, animal)
}
