package persist

import (
	"encoding/json"
	"testing"

	"github.com/arcade/arcade/games"
)

func TestOptionsAreStoredAsFlatKeys(t *testing.T) {
	inverted := games.OptionSet{}.With("inverted", true)
	for stored, settings := range map[string]Settings{
		`{}`:                {},
		`{"ascii":true}`:    {ASCII: true},
		`{"inverted":true}`: {Options: inverted},
		`{"theme":"neon","calm":true,"fringe":true,"hover":true,"inverted":true}`: {
			Theme: "neon", Calm: true, Options: inverted.With("hover", true).With("fringe", true),
		},
	} {
		if written, err := json.Marshal(settings); err != nil || string(written) != stored {
			t.Errorf("wrote %s (%v), want %s", written, err, stored)
		}
		var read Settings
		if err := json.Unmarshal([]byte(stored), &read); err != nil || read != settings {
			t.Errorf("%s was read as %+v (%v)", stored, read, err)
		}
	}
}

func TestOnlyAKeyThatIsTrueTurnsAnOptionOn(t *testing.T) {
	var read Settings
	if err := json.Unmarshal([]byte(`{"hover":false,"font":"true","size":3}`), &read); err != nil || read != (Settings{}) {
		t.Fatalf("%+v (%v)", read, err)
	}
}
