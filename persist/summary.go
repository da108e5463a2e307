package persist

import (
	"bytes"
	"encoding/binary"
	"strings"
	"time"
)

// A stored run starts with these fields, big-endian, at these offsets. Then come the mode, a zero byte and the reason.
// Since schema 2, another zero byte and any number of varints follow. Since schema 4, the last of those may be the
// number of days by which the run's date differs from the date in UTC.
const (
	atPlayer, atSeries, atBegan, atLeft  = 0, 8, 16, 24
	atTime, atMoves, atSteps, atScore    = 32, 36, 40, 44
	atTables, atStatus, atDaily, atAside = 48, 49, 50, 51
	headSize                             = 52
)

func (r Run) encode() []byte {
	data := make([]byte, 0, headSize+len(r.Mode)+len(r.Reason)+16)
	for _, n := range [...]uint64{uint64(r.Player), uint64(r.series), uint64(r.Began.UnixMilli()), uint64(r.Left.UnixMilli())} {
		data = binary.BigEndian.AppendUint64(data, n)
	}
	for _, n := range [...]uint32{milliseconds(r.Time), uint32(r.Moves), uint32(r.Steps), uint32(r.Score)} {
		data = binary.BigEndian.AppendUint32(data, n)
	}
	data = append(data, byte(r.Tables), byte(r.Status), bit(r.Daily), bit(r.Aside))
	data = append(append(data, r.Mode...), 0)
	data = append(append(data, strings.ReplaceAll(r.Reason, "\x00", "")...), 0)
	for _, n := range [...]uint64{r.result, uint64(r.Against), uint64(r.beforeVoid), uint64(r.Uptime.Milliseconds())} {
		data = binary.AppendUvarint(data, n)
	}
	shift := r.Date().DaysSince(dateInUTC(r.Began))
	if r.Counts != [2]int{} || r.standIn != 0 || shift != 0 {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(r.Counts[0])), uint64(r.Counts[1]))
	}
	if r.standIn != 0 || shift != 0 {
		data = binary.AppendUvarint(data, uint64(r.standIn))
	}
	if shift != 0 {
		data = binary.AppendVarint(data, int64(shift))
	}
	return data
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func decodeRun(id RunID, data []byte) (r Run, ok bool) {
	if len(data) < headSize {
		return r, false
	}
	long := func(at int) uint64 { return binary.BigEndian.Uint64(data[at:]) }
	short := func(at int) int { return int(binary.BigEndian.Uint32(data[at:])) }
	mode, rest, cut := bytes.Cut(data[headSize:], []byte{0})
	reason, rest, _ := bytes.Cut(rest, []byte{0})
	next := func() uint64 {
		n, size := binary.Uvarint(rest)
		rest = rest[max(0, size):]
		return n
	}
	r = Run{
		ID: id, Player: PlayerID(long(atPlayer)), series: PlayerID(long(atSeries)), Mode: string(mode), Reason: string(reason),
		Tables: Metric(data[atTables]), Status: Status(data[atStatus]), Daily: data[atDaily] != 0, Aside: data[atAside] != 0,
		Began: time.UnixMilli(int64(long(atBegan))).UTC(), Left: time.UnixMilli(int64(long(atLeft))).UTC(),
		Time: time.Duration(short(atTime)) * time.Millisecond, Moves: short(atMoves), Steps: short(atSteps), Score: short(atScore),
		result: next(), Against: RunID(next()), beforeVoid: Status(next()), Uptime: time.Duration(next()) * time.Millisecond,
		Counts: [2]int{int(next()), int(next())}, standIn: PlayerID(next()),
	}
	if shift, _ := binary.Varint(rest); shift != 0 {
		r.Day = dateInUTC(r.Began).AddDays(int(shift))
	}
	return r, cut && r.Status >= Unfinished && r.Status <= Void
}

func milliseconds(d time.Duration) uint32 { return uint32(min(d.Milliseconds(), 1<<32-1)) }
