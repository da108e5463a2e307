package persist

import (
	"encoding/json"
	"slices"
	"time"
)

// Ban shuts out a key or a range of addresses. While any key of a player is
// banned, their rows are on no table.
type Ban struct {
	Target string    `json:"target"`        // a fingerprint or a CIDR range
	Name   string    `json:"name,omitzero"` // whose key it was
	At     time.Time `json:"at"`
	// Until is when the ban should be lifted, or zero for never. Message is shown to whoever is banned.
	Until   time.Time `json:"until,omitzero"`
	Message string    `json:"message,omitzero"`
}

// Bans returns every ban.
func (tx *Tx) Bans() []Ban {
	bans := []Ban{}
	for _, data := range forwards(tx.bucket(bansBucket), nil) {
		var ban Ban
		if json.Unmarshal(data, &ban) != nil {
			tx.damaged("a ban cannot be read")
		}
		bans = append(bans, ban)
	}
	return bans
}

// BanOn finds the ban on one fingerprint or range.
func (tx *Tx) BanOn(target string) (Ban, bool) { return GetJSON[Ban](tx, bansBucket, []byte(target)) }

// Banned reports whether any key of the player is banned.
func (tx *Tx) Banned(p Player) bool {
	return slices.ContainsFunc(p.Keys, func(key string) bool { return tx.get(bansBucket, []byte(key)) != nil })
}

// bannedID reports whether any key of a stored player is banned. It decodes only the player's keys, and only if there is a ban.
func (tx *Tx) bannedID(id PlayerID) bool {
	if first, _ := tx.cursor(bansBucket).First(); first == nil {
		return false
	}
	p, _ := GetJSON[struct{ Keys []string }](tx, playersBucket, number(id))
	return tx.Banned(Player{Keys: p.Keys})
}

// Ban adds or replaces a ban.
func (tx *Tx) Ban(ban Ban) {
	PutJSON(tx, bansBucket, []byte(ban.Target), ban)
	tx.rebuildPlayer(tx.owner(keysBucket, ban.Target))
}

// Unban lifts a ban and reports whether there was one.
func (tx *Tx) Unban(target string) bool {
	if tx.get(bansBucket, []byte(target)) == nil {
		return false
	}
	tx.remove(bansBucket, []byte(target))
	tx.rebuildPlayer(tx.owner(keysBucket, target))
	return true
}
