package api

import (
	"bufio"
	"encoding/hex"
	"encoding/json"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
)

// RunList writes a JSON object whose last field is "runs". It writes one run at a time, since all of a player's runs may not fit in memory.
// The bufio.Writer remembers the first error, which Add and Close return.
type RunList struct {
	out   *bufio.Writer
	begun bool
}

// NewRunList writes the fields of head, and opens the list of runs.
func NewRunList[Head Export | Runs](out *bufio.Writer, head Head) *RunList {
	writeOpen(out, head)
	_, _ = out.WriteString(`,"runs":[`)
	return &RunList{out: out}
}

// writeOpen writes an object without its closing brace.
func writeOpen[Object Export | Runs | Run | recordHead](out *bufio.Writer, o Object) {
	data, _ := json.Marshal(o) // none of these can fail
	_, _ = out.Write(data[:len(data)-1])
}

type recordHead struct {
	Rules    uint8  `json:"rules"`
	Position []int  `json:"position"`
	Seed     string `json:"seed"`
	End      uint32 `json:"end"`
}

// Add writes a run, with its moves unless record is nil. Each move is written as a pair of a moment and the move's kind. If the moves have
// targets, those follow in a list of the same length.
func (l *RunList) Add(run persist.Run, record *games.Record) error {
	if l.begun {
		_ = l.out.WriteByte(',')
	}
	l.begun = true
	writeOpen(l.out, RunOf(run))
	if record != nil {
		head := recordHead{Rules: record.Version, Seed: hex.EncodeToString(record.Seed[:]), End: record.End}
		for _, b := range record.Position {
			head.Position = append(head.Position, int(b))
		}
		_, _ = l.out.WriteString(`,"record":`)
		writeOpen(l.out, head)
		_, _ = l.out.WriteString(`,"events":[`)
		var text []byte
		for i, e := range record.Events {
			text = strconv.AppendUint(append(text[:0], ",["...), uint64(e.At), 10)
			text = append(strconv.AppendUint(append(text, ','), uint64(e.Move.Kind()), 10), ']')
			_, _ = l.out.Write(text[max(0, 1-i):])
		}
		if record.HasTargets() {
			_, _ = l.out.WriteString(`],"targets":[`)
			for i, e := range record.Events {
				text = strconv.AppendUint(append(text[:0], ','), uint64(e.Move.Target()), 10)
				_, _ = l.out.Write(text[max(0, 1-i):])
			}
		}
		_, _ = l.out.WriteString("]}")
	}
	return l.out.WriteByte('}')
}

// Close ends the object.
func (l *RunList) Close() error {
	_, err := l.out.WriteString("]}\n")
	return err
}
