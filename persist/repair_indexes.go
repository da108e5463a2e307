package persist

import (
	"bytes"
	"fmt"
	"slices"
)

// mendIndexes mends the indexes of players and then those of runs. For each, it first removes the entries that no player
// or run accounts for, and then adds the entries that are missing.
func (r *repairer) mendIndexes() {
	r.sweep(inBucket(keysBucket), nil, dropStrayOwner(keysBucket, func(p Player) []string { return p.Keys }))
	r.sweep(inBucket(namesBucket), nil, dropStrayOwner(namesBucket, func(p Player) []string { return p.Claims }))
	r.sweep(inBucket(playersBucket), nil, (*review).indexPlayer)
	r.once((*review).recountPlayers)

	r.sweep(inBucket(historyBucket), nil, r.dropStrayRun(historyBucket, Run.historyKey))
	r.sweep(inBucket(recordsBucket), nil, r.dropStrayRun(recordsBucket, Run.recordKey))
	r.sweep(inBucket(openBucket), nil, (*review).dropStrayOpen)
	r.sweep(inBucket(attemptsBucket), nil, (*review).dropStrayAttempt)
	r.sweep(inBucket(runsBucket), nil, (*review).indexRun)
}

func dropStrayOwner(index Bucket, held func(Player) []string) reviewer {
	return func(v *review, key []byte) {
		if p, _ := v.Player(v.owner(index, string(key))); !slices.Contains(held(p), string(key)) {
			v.drop(index, key)
		}
	}
}

// indexPlayer adds the missing entries for a player's keys and names.
func (v *review) indexPlayer(id []byte) {
	p, _ := v.Player(PlayerID(toNumber(id)))
	for index, keys := range map[Bucket][]string{keysBucket: p.Keys, namesBucket: p.Claims} {
		for _, key := range keys {
			if owner := v.owner(index, key); owner == 0 {
				v.set(index, []byte(key), id)
			} else if owner != p.ID {
				v.damaged(fmt.Sprintf("%q shares one of the %s with another player", p.Name, index))
			}
		}
	}
}

func (v *review) recountPlayers() {
	if wrong := count(v.bucket(playersBucket), nil) - v.Players(); wrong != 0 {
		v.mend(playersBucket, "the stored count of players is wrong", func() { v.countPlayers(wrong) })
	}
}

// dropStrayRun returns a reviewer that removes an entry whose run is lost, and moves an entry that is under the wrong key.
func (r *repairer) dropStrayRun(index Bucket, keyOf func(Run) []byte) reviewer {
	return func(v *review, key []byte) {
		id := RunID(toNumber(key))
		switch run, found := v.Run(id); {
		case !found:
			r.fault(fmt.Sprintf("run %s is lost", id))
			v.drop(index, key)
		case bytes.Equal(key, keyOf(run)):
		case v.get(index, keyOf(run)) == nil:
			v.set(index, keyOf(run), bytes.Clone(v.get(index, key)))
			fallthrough
		default:
			v.drop(index, key)
		}
	}
}

func (v *review) dropStrayOpen(key []byte) {
	if run, found := v.Run(RunID(toNumber(key))); !found || run.Status.Finished() {
		v.drop(openBucket, key)
	}
}

func (v *review) dropStrayAttempt(key []byte) {
	run, _ := v.Run(RunID(toNumber(v.get(attemptsBucket, key))))
	changingHands := v.get(pendingBucket, number(run.Player)) != nil
	if !changingHands && (!run.Daily || run.Aside || !bytes.Equal(key, attemptKey(run.Player, run.Date(), run.Mode))) {
		v.drop(attemptsBucket, key)
	}
}

// indexRun mends the index entries that a run should have.
func (v *review) indexRun(id []byte) {
	run := v.indexedRun(RunID(toNumber(id)))
	hasPlayer := v.get(playersBucket, number(run.Player)) != nil
	if !hasPlayer && !v.Taken(run.Player) {
		v.damaged(fmt.Sprintf("the player of run %s is lost", run.ID))
	}
	if !v.hasValidHint(run) {
		v.set(historyBucket, run.historyKey(), run.historyHint())
	}
	if !run.Status.Finished() && v.get(openBucket, id) == nil {
		v.set(openBucket, id, []byte(Marked))
	}
	if run.ID > v.LastRunID() {
		problem := fmt.Sprintf("the counter of run ids is behind run %s", run.ID)
		v.mend(runsBucket, problem, func() { v.setErr(v.bucket(runsBucket).SetSequence(uint64(run.ID))) })
	}
	if !run.Daily || run.Aside || !hasPlayer {
		return
	}
	if run.standIn != 0 && !slices.Contains(v.holders(run.Player), run.standIn) {
		problem := fmt.Sprintf("the index of merged players' dailies lacks run %s", run.ID)
		v.mend(collectionsBucket, problem, func() { v.addStandIns(run.Player, run.standIn) })
	}
	key := attemptKey(run.Player, run.Date(), run.Mode)
	if bytes.Equal(v.get(attemptsBucket, key), id) {
		return
	}
	switch first, found := v.Attempt(run.Player, run.Mode, run.Date()); {
	case found && run.standIn != 0:
	case !found || first.standIn != 0 && run.Reason != Practice || run.Status == Ranked && first.Status != Ranked:
		v.set(attemptsBucket, key, id)
	case run.Status == Ranked && first.ID != run.ID:
		v.damaged(fmt.Sprintf("runs %s and %s are both ranked tries at one daily", first.ID, run.ID))
	}
}
