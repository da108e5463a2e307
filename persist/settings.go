package persist

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/arcade/arcade/games"
)

// Settings follow a player from one terminal to the next. The zero value of each is its default.
type Settings struct {
	Theme       string `json:"theme,omitzero"`
	Colour      string `json:"colour,omitzero"`
	ASCII       bool   `json:"ascii,omitzero"`
	Unwatched   bool   `json:"unwatched,omitzero"`
	Uninvited   bool   `json:"uninvited,omitzero"`
	Emoji       bool   `json:"emoji,omitzero"`
	Calm        bool   `json:"calm,omitzero"` // no celebrations
	Bell        bool   `json:"bell,omitzero"` // ring for an invitation, and when a round starts
	PlainDigits bool   `json:"plain_digits,omitzero"`
	Text        bool   `json:"text,omitzero"`  // plain lines of text instead of full screens
	Brief       bool   `json:"brief,omitzero"` // in play by text, a move is answered in a word or two
	// Club is the id of the club whose members the screens show, or "everyone". If it is empty, they show the player's first club.
	Club string `json:"club,omitzero"`
	// Steering holds the player's keys for up, left, down and right.
	Steering string `json:"steering,omitzero"`
	// Modes has the ID of the mode that was last played in each game, with commas between them.
	Modes string `json:"modes,omitzero"`
	// Options are the games' own settings. In JSON, each option that is on is a key beside those above, with the value true.
	Options games.OptionSet `json:"-"`
}

// ownSettings is Settings without its JSON methods, so it encodes only the arcade's own settings.
type ownSettings Settings

// ownSettingKeys holds the JSON key of each of the arcade's own settings.
var ownSettingKeys = func() map[string]bool {
	keys := map[string]bool{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[ownSettings]()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys[key] = true
	}
	return keys
}()

// IsOwnSetting reports whether one of the arcade's own settings is stored under key, so that no game's option can have that ID.
func IsOwnSetting(key string) bool { return ownSettingKeys[key] }

// MarshalJSON writes one flat object, with the arcade's own settings first and then the options that are on.
func (s Settings) MarshalJSON() ([]byte, error) {
	object, err := json.Marshal(ownSettings(s))
	if err != nil {
		return nil, err
	}
	object = object[:len(object)-len("}")]
	for _, id := range s.Options.IDs() {
		if len(object) > len("{") {
			object = append(object, ',')
		}
		key, _ := json.Marshal(id) // a string always encodes
		object = append(append(object, key...), ":true"...)
	}
	return append(object, '}'), nil
}

// UnmarshalJSON reads what MarshalJSON writes. Any unknown key whose value is true becomes an option, so a player's choice
// is kept even while its game is left out of the arcade.
func (s *Settings) UnmarshalJSON(object []byte) error {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(object, &values); err != nil {
		return err
	}
	for key, value := range values {
		if !IsOwnSetting(key) {
			s.Options = s.Options.With(key, string(value) == "true")
		}
	}
	return json.Unmarshal(object, (*ownSettings)(s))
}
