package persist

import (
	"encoding/json"
	"errors"
	"fmt"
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
	// Seen is the newest run there was when the player last left.
	Seen RunID `json:"seen,omitzero"`
}

// Settings follow a player from one terminal to the next. Zero is the default.
type Settings struct {
	Theme     string `json:"theme,omitzero"`
	Colour    string `json:"colour,omitzero"`
	ASCII     bool   `json:"ascii,omitzero"`
	Inverted  bool   `json:"inverted,omitzero"`
	Unwatched bool   `json:"unwatched,omitzero"`
}

// The reasons for which PutPlayer refuses.
var (
	ErrNameTaken = errors.New("the name, or one that looks like it, is taken")
	ErrKeyTaken  = errors.New("the key belongs to another player")
)

// Player finds a player by id.
func (tx *Tx) Player(id PlayerID) (p Player, found bool) {
	data := tx.get(inPlayers, number(id))
	if data == nil {
		return Player{}, false
	}
	if json.Unmarshal(data, &p) != nil {
		tx.damaged(fmt.Sprintf("player %x cannot be read", id))
	}
	p.ID = id
	return p, true
}

// PlayerByKey finds the owner of a fingerprint.
func (tx *Tx) PlayerByKey(fingerprint string) (Player, bool) {
	return tx.Player(tx.owner(inKeys, fingerprint))
}

// PlayerByClaim finds the player who holds a form of a name.
func (tx *Tx) PlayerByClaim(claim string) (Player, bool) { return tx.Player(tx.owner(inNames, claim)) }

func (tx *Tx) owner(index bucketName, key string) PlayerID {
	return PlayerID(toNumber(tx.get(index, []byte(key))))
}

// PutPlayer adds or replaces a player. If it refuses, nothing has changed.
func (tx *Tx) PutPlayer(p Player) error {
	taken := func(index bucketName, keys []string) bool {
		return slices.ContainsFunc(keys, func(key string) bool {
			owner := tx.owner(index, key)
			return owner != 0 && owner != p.ID
		})
	}
	if taken(inNames, p.Claims) {
		return ErrNameTaken
	}
	if taken(inKeys, p.Keys) {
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
	tx.repoint(inNames, old.Claims, p.Claims, p.ID)
	tx.repoint(inKeys, old.Keys, p.Keys, p.ID)
	tx.put(inPlayers, number(p.ID), data)
	if existed && tx.Banned(old) != tx.Banned(p) {
		tx.reindex(p.ID)
	}
	return nil
}

func (tx *Tx) repoint(index bucketName, old, current []string, id PlayerID) {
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
func (tx *Tx) Players() int { return int(tx.bucket(inPlayers).Sequence()) }

func (tx *Tx) countPlayers(change int) {
	tx.note(tx.bucket(inPlayers).SetSequence(uint64(tx.Players() + change)))
}

// DeletePlayer removes a player with their runs and rows. Bans on their keys stay.
func (tx *Tx) DeletePlayer(id PlayerID) {
	p, found := tx.Player(id)
	if !found {
		return
	}
	runs := tx.Runs(id)
	tx.unindex(id, runs)
	for _, run := range runs {
		tx.remove(inRuns, number(run.ID))
		tx.remove(inOpen, number(run.ID))
	}
	for _, name := range []bucketName{inHistory, inRecords, inUntidy, inPlayers} {
		tx.removeAll(name, number(id))
	}
	tx.repoint(inNames, p.Claims, nil, id)
	tx.repoint(inKeys, p.Keys, nil, id)
	tx.countPlayers(-1)
}

// Merge gives one player's keys and runs to another. Of two attempts at one
// daily, the later becomes practice.
func (tx *Tx) Merge(into, other PlayerID) error {
	keeper, found := tx.Player(into)
	leaver, alsoFound := tx.Player(other)
	if !found || !alsoFound || into == other {
		return errors.New("merging takes two stored players")
	}
	runs := tx.Runs(other)
	records := make([][]byte, len(runs))
	for i, run := range runs {
		records[i] = tx.Record(run)
	}
	tx.DeletePlayer(other)
	for i, run := range runs {
		run.Player = into
		tx.writeRun(run, records[i])
	}
	keeper.Keys = append(keeper.Keys, leaver.Keys...)
	if err := tx.PutPlayer(keeper); err != nil {
		return err
	}
	tx.reindex(into)
	return nil
}
