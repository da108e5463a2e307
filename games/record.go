package games

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Event is a move or a mark, and the moment at which it happened. In a mode without a timer, a moment is the number of milliseconds
// since the run began. In a mode on a timer, it is the number of steps taken so far.
type Event struct {
	At   uint32
	Move Move
}

// Record holds everything about a run: the deal and every event. The run's result is whatever replaying the record gives.
type Record struct {
	Version  uint8 // the Game.Version under which the run was played
	Mode     string
	Position []byte // stored as well as the seed, since a later release may deal differently from the same seed
	Seed     Seed
	Events   []Event
	End      uint32 // the moment that the run has reached, in the unit of Event.At
}

// Format 2 stores a target after each move. A record in which no move has a target is still written in format 1.
const plainFormat, recordFormat = 1, 2

// HasTargets reports whether any move has a target.
func (r Record) HasTargets() bool {
	return slices.ContainsFunc(r.Events, func(e Event) bool { return e.Move.Target() != 0 })
}

// MarshalBinary encodes the record in about three bytes a move.
func (r Record) MarshalBinary() ([]byte, error) {
	out := make([]byte, 0, 64+len(r.Position)+3*len(r.Events))
	format := byte(plainFormat)
	if r.HasTargets() {
		format = recordFormat
	}
	out = append(out, format, r.Version)
	out = append(binary.AppendUvarint(out, uint64(len(r.Mode))), r.Mode...)
	out = append(binary.AppendUvarint(out, uint64(len(r.Position))), r.Position...)
	out = append(out, r.Seed[:]...)
	out = binary.AppendUvarint(out, uint64(r.End))
	out = binary.AppendUvarint(out, uint64(len(r.Events)))
	var last uint32
	for _, e := range r.Events {
		if e.At < last || e.At > r.End {
			return nil, errors.New("the record's events are out of order")
		}
		out = append(binary.AppendUvarint(out, uint64(e.At-last)), byte(e.Move.Kind()))
		if format != plainFormat {
			out = binary.AppendUvarint(out, uint64(e.Move.Target()))
		}
		last = e.At
	}
	return out, nil
}

var errDamaged = errors.New("the record is damaged")

// UnmarshalBinary decodes what MarshalBinary wrote, in this or an earlier release.
func (r *Record) UnmarshalBinary(data []byte) error {
	in := reader{rest: data}
	format := in.byte()
	if format > recordFormat {
		return fmt.Errorf("the record has format %d, and this version of arcade reads up to %d", format, recordFormat)
	} else if format == 0 {
		return errDamaged
	}
	read := Record{Version: in.byte()}
	read.Mode = string(in.take(in.number(math.MaxUint8)))
	read.Position = bytes.Clone(in.take(in.number(math.MaxUint16)))
	copy(read.Seed[:], in.take(uint32(len(read.Seed))))
	read.End = in.number(math.MaxUint32)
	read.Events = make([]Event, in.number(uint32(len(in.rest)/2)))
	var at uint32
	for i := range read.Events {
		at += in.number(read.End - at)
		move := Move(in.byte())
		if format != plainFormat {
			move = move.At(uint16(in.number(math.MaxUint16)))
		}
		read.Events[i] = Event{At: at, Move: move}
	}
	if in.failed || len(in.rest) > 0 {
		return errDamaged
	}
	*r = read
	return nil
}

// reader decodes a record's fields. After a failure it returns only zeros, so one check at the end is enough.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(n uint32) []byte {
	if r.failed || uint64(n) > uint64(len(r.rest)) {
		r.failed = true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *reader) number(limit uint32) uint32 {
	v, n := binary.Uvarint(r.rest)
	if r.failed || n <= 0 || v > uint64(limit) {
		r.failed = true
		return 0
	}
	r.rest = r.rest[n:]
	return uint32(v)
}
