//go:build !linux

package solver

func useHugePages[Entry ~uint8 | ~uint16]([]Entry) {}
