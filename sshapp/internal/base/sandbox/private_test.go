package sandbox

import "testing"

func TestOnlyAPathOnAPrivateMountIsDiscarded(t *testing.T) {
	const mounts = "80 60 254:0 / / ro - ext4 /dev/vda rw\n" +
		"91 80 254:0 /tmp/systemd-private-1f-arcade.service-x/tmp /tmp rw - ext4 /dev/vda rw\n" +
		"92 91 254:0 /tmp/bound /tmp/bound rw - ext4 /dev/vda rw\n"
	for path, want := range map[string]bool{"/tmp": true, "/tmp/arcade": true, "/tmp/bound/data": false, "/tmpx": false, "/srv": false} {
		if isPrivate(path, mounts) != want {
			t.Errorf("%s is private: got %v", path, !want)
		}
	}
}
