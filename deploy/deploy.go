// Package deploy gives "arcade setup" the same unit and sample settings that the Debian package installs.
package deploy

import _ "embed"

// Unit is the systemd unit of the service.
//
//go:embed arcade.service
var Unit string

// Settings is the sample of the service's variables.
//
//go:embed arcade.env
var Settings string
