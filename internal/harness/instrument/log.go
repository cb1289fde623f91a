package instrument

import (
	"encoding/binary"
	"slices"
)

// A log is the buffer in which twins record what they see. Many launches of many twins share one.
// It is 64-bit words: this header, the slots of the faults, spare memory, and the tallies of barriers.
const (
	LightAt = iota // how many launches of light twins have begun
	DeepAt
	UsedAt // slots
	overflowedAt
	stoppedAt
	stepLimitAt

	slotsAt   = 16
	Slots     = 128
	slotWords = 16
	spareAt   = slotsAt + Slots*slotWords
	talliesAt = spareAt + largestAccess/wordBytes
	Tallies   = 1 << 16

	// ResultBytes is how much of a log's start holds results.
	ResultBytes = spareAt * wordBytes
	LogBytes    = (talliesAt + Tallies) * wordBytes
)

const (
	wordBytes     = 8
	largestAccess = 1 << 16
)

// A slot's tag is, from its top: the caller, the twin, the site and the kind. The host chooses the first two.
const (
	CallerShift = 44
	TwinShift   = 24
	siteShift   = 4
	// MostTags bounds the numbers of callers, of twins and of sites.
	MostTags = 1 << 20
)

// A twin's launch argument is these words, and then a row for each of its Memories.
const (
	TagAt    = iota
	SerialAt // counts a caller's launches from 1
	RoundAt  // see cllint_tally
	LaunchHeader
)

// A row is the size of the allocation, and a word with these flags below how many of its bytes lie before the argument.
const (
	RowWords    = 2
	NoReads     = reads
	NoWrites    = writes
	BeforeShift = 8
)

// A slot is what cllint_record wrote.
type slot struct {
	Tag, _, Serial uint64
	Item           uint64 // numbered group by group
	ID             [3]int64
	Shape          [4]uint16 // the work-group's size, and the dimensions
	Groups         [2]uint32
	Object         int64
	Offset, Size   int64
	Other          uint64
	_              [3]uint64
}

// A Log is the result of some launches.
type Log struct {
	Light, Deep int // launches
	// Overflowed is true if there were more faults than slots.
	Overflowed bool
	// Stopped is true if a loop of a replay reached the step limit, so that the rest was not checked.
	Stopped bool
	Entries []Entry
}

// An Entry is a fault, as yet without what its twin's Program knows of it.
type Entry struct {
	Caller, Twin int
	slot         slot
}

// ReadLog decodes the first ResultBytes of a log.
func ReadLog(data []byte) (log Log, err error) {
	var result struct {
		Header [slotsAt]uint64
		Slots  [Slots]slot
	}
	if _, err := binary.Decode(data, binary.LittleEndian, &result); err != nil {
		return log, err
	}
	header := result.Header
	log = Log{Light: int(header[LightAt]), Deep: int(header[DeepAt]), Overflowed: header[overflowedAt] != 0, Stopped: header[stoppedAt] != 0}
	for _, s := range slices.DeleteFunc(result.Slots[:], func(s slot) bool { return s.Serial == 0 }) {
		log.Entries = append(log.Entries, Entry{Caller: int(s.Tag >> CallerShift), Twin: int(s.Tag >> TwinShift % MostTags), slot: s})
	}
	return log, nil
}

// id returns the global id of a work-item of the slot's launch.
func (s *slot) id(item uint64) []int64 {
	place := func(number uint64) (at [3]int64) {
		for d := range at {
			size := uint64(max(s.Shape[d], 1))
			at[d], number = int64(number%size), number/size
		}
		for d, groups := range []uint64{uint64(max(s.Groups[0], 1)), uint64(max(s.Groups[1], 1)), 1 << 32} {
			at[d], number = at[d]+int64(number%groups)*int64(s.Shape[d]), number/groups
		}
		return at
	}
	own, other := place(s.Item), place(item)
	id := make([]int64, min(s.Shape[3], 3))
	for d := range id {
		id[d] = s.ID[d] + other[d] - own[d]
	}
	return id
}
