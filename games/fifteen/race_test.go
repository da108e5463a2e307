//go:build race

package fifteen

const raceDetector = true
