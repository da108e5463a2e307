package persist

import "bytes"

// BestDaily returns a player's best row in a daily mode over all days, and the table of the day that it is on.
func (tx *Tx) BestDaily(player PlayerID, mode string, by Metric) (table Table, row Row, found bool) {
	var best Run
	for key, id := range forwards(tx.bucket(inAttempts), number(player)) {
		if !bytes.HasSuffix(key, []byte(mode)) {
			continue
		}
		if run, _ := tx.Run(RunID(toNumber(id))); run.Mode == mode && run.Status == Ranked && (best.ID == 0 || run.Beats(best, by)) {
			best = run
		}
	}
	if best.ID == 0 {
		return table, row, false
	}
	table = Table{Mode: mode, By: by, Period: Day(best.Date())}
	row, found = tx.Standing(table, player)
	return table, row, found
}
