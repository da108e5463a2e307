package persist

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

// PlayerID identifies a player, whichever of their keys they come with. It is never 0.
type PlayerID uint64

// Player is someone who has played or changed a setting.
type Player struct {
	ID   PlayerID `json:"-"`
	Name string   `json:"name"`
	// Claims are the forms of the name that no other player may hold.
	Claims   []string  `json:"claims"`
	Keys     []string  `json:"keys"` // fingerprints
	Joined   time.Time `json:"joined"`
	Settings Settings  `json:"settings,omitzero"`
	// Visited is when the player last came, to within an hour. It is zero until their second visit.
	Visited time.Time `json:"visited,omitzero"`
	// Locked is set while the operator keeps the player from changing their name.
	Locked bool `json:"locked,omitzero"`
	// Told is what LastResult returned when the player was last told who had passed them. While Told is 0, Seen is used
	// instead: the id of the newest run at the time when the player last left.
	Told uint64 `json:"told,omitzero"`
	Seen RunID  `json:"seen,omitzero"`
	// NewsRead is the number of the latest news that they have seen.
	NewsRead uint64 `json:"news_read,omitzero"`
}

// These are the errors with which PutPlayer refuses a player.
var (
	ErrNameTaken = errors.New("the name, or one that looks like it, is taken")
	ErrKeyTaken  = errors.New("the key belongs to another player")
)

// Player finds a player by id.
func (tx *Tx) Player(id PlayerID) (p Player, found bool) {
	p, found = GetJSON[Player](tx, playersBucket, number(id))
	if found {
		p.ID = id
	}
	return p, found
}

// PlayersClaiming returns the players who have a claim that contains part, in the order of their ids. An empty part gives every player.
func (tx *Tx) PlayersClaiming(part string) (players []PlayerID) {
	if part == "" {
		for id := range forwards(tx.bucket(playersBucket), nil) {
			players = append(players, PlayerID(toNumber(id)))
		}
		return players
	}
	wanted := []byte(part)
	for claim, id := range forwards(tx.bucket(namesBucket), nil) {
		if bytes.Contains(claim, wanted) {
			players = append(players, PlayerID(toNumber(id)))
		}
	}
	slices.Sort(players)
	return slices.Compact(players)
}

// NameOf returns a player's name, at a third of the cost of decoding the whole player.
func (tx *Tx) NameOf(id PlayerID) (name string, found bool) {
	p, found := GetJSON[struct{ Name string }](tx, playersBucket, number(id))
	return p.Name, found
}

// PlayersAfter returns up to limit players whose ids are higher than id, in the order of their ids.
func (tx *Tx) PlayersAfter(id PlayerID, limit int) (players []Player) {
	for _, key := range firstKeys(from(tx.bucket(playersBucket), nil, append(number(id), 0)), limit) {
		p, _ := tx.Player(PlayerID(toNumber(key)))
		players = append(players, p)
	}
	return players
}

// PlayerByKey finds the owner of a fingerprint.
func (tx *Tx) PlayerByKey(fingerprint string) (Player, bool) {
	return tx.Player(tx.owner(keysBucket, fingerprint))
}

// PlayerByClaim finds the player who holds a form of a name.
func (tx *Tx) PlayerByClaim(claim string) (Player, bool) {
	return tx.Player(tx.owner(namesBucket, claim))
}

func (tx *Tx) owner(index Bucket, key string) PlayerID {
	return PlayerID(toNumber(tx.get(index, []byte(key))))
}

// PutPlayer adds or replaces a player. If it returns ErrNameTaken or ErrKeyTaken, nothing has changed.
func (tx *Tx) PutPlayer(p Player) error {
	taken := func(index Bucket, keys []string) bool {
		return slices.ContainsFunc(keys, func(key string) bool {
			owner := tx.owner(index, key)
			return owner != 0 && owner != p.ID
		})
	}
	if taken(namesBucket, p.Claims) {
		return ErrNameTaken
	}
	if taken(keysBucket, p.Keys) {
		return ErrKeyTaken
	}
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	old, existed := tx.Player(p.ID)
	if !existed {
		tx.countPlayers(+1)
	}
	tx.updateOwners(namesBucket, old.Claims, p.Claims, p.ID)
	tx.updateOwners(keysBucket, old.Keys, p.Keys, p.ID)
	tx.put(playersBucket, number(p.ID), data)
	if existed && tx.Banned(old) != tx.Banned(p) {
		tx.rebuildPlayer(p.ID)
	}
	return nil
}

func (tx *Tx) updateOwners(index Bucket, old, current []string, id PlayerID) {
	if slices.Equal(old, current) {
		return
	}
	for _, key := range old {
		tx.remove(index, []byte(key))
	}
	for _, key := range current {
		tx.put(index, []byte(key), number(id))
	}
}

// Players returns how many players there are.
func (tx *Tx) Players() int { return int(tx.bucket(playersBucket).Sequence()) }

func (tx *Tx) countPlayers(change int) {
	tx.setErr(tx.bucket(playersBucket).SetSequence(uint64(tx.Players() + change)))
}

// DeletePlayer removes a player with their runs and rows. Bans on their keys stay, without a name or a message. Their
// places in dailies before PlacesBefore also stay, without a name, under the random id that DeletePlayer returns.
func (tx *Tx) DeletePlayer(id PlayerID) (standIn PlayerID) {
	p, found := tx.Player(id)
	if !found {
		return 0
	}
	for _, key := range p.Keys {
		if ban, banned := tx.BanOn(key); banned {
			ban.Name, ban.Message = "", ""
			PutJSON(tx, bansBucket, []byte(key), ban)
		}
	}
	standIn = tx.leaveVacancies(p.ID)
	tx.removePlayer(p, work{Gone: true})
	return standIn
}

// Merge gives the keys and runs of the player other to the player into, and removes other. If both tried the same daily,
// the later try becomes practice. In a month that is wholly settled, both tries keep their rows.
func (tx *Tx) Merge(into, other PlayerID) error {
	keeper, found := tx.Player(into)
	leaver, alsoFound := tx.Player(other)
	if !found || !alsoFound || into == other {
		return errors.New("merging takes two stored players")
	}
	w := work{Gone: true, Heir: into, Until: tx.firstOpenMonth()}
	if tx.mergeAttempts(into, other, w.Until) {
		w.StandIn = tx.unusedID()
		tx.addStandIns(into, append(tx.holders(other)[1:], w.StandIn)...)
	}
	tx.removePlayer(leaver, w)
	keeper.Keys = append(keeper.Keys, leaver.Keys...)
	return tx.PutPlayer(keeper)
}
