//go:build !linux

package fifteen

func useHugePages[Entry ~uint8 | ~uint16]([]Entry) {}
