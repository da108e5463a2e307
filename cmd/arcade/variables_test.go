package main

import (
	"fmt"
	"strings"
	"testing"
)

// readVariable returns what serve makes of one variable: the value of the flag that it sets, or else the error.
func readVariable(t *testing.T, name, value string) (got string) {
	t.Run(name, func(t *testing.T) {
		t.Setenv(name, value)
		flags := serveCommand().Flags()
		if err := fillFromEnvironment(flags); err != nil {
			got = fmt.Sprint("refused: ", err)
		} else if f := flags.Lookup(strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, variablePrefix), "_", "-"))); f != nil {
			got = f.Value.String()
			if list, err := flags.GetStringSlice(f.Name); err == nil {
				got = strings.Join(list, ",")
			}
		}
	})
	return got
}

func TestShellSyntaxInAValueIsRefusedWithItsCause(t *testing.T) {
	for setting, cause := range map[string]string{
		`DATA="/x/real"`: "quotes", `DATA='/x/real'`: "quotes", `DATA=“/x/real”`: "quotes", `DATA=/x/real"`: "quotes",
		"DATA=/x/real # data": "comment", "DATA=/x/real\t#data": "comment", `DATA="/x/real" ; data`: "comment",
		"DATA=/x/real ": "space", "DATA= /x/real": "space", "DATA=/x/real\u00a0": "space", "DATA=/x/real\r": "carriage return",
		"DATA=/x/\u200breal": "invisible", "DATA=~/real": "~", "DATA=$HOME/real": "$VARIABLE", "DATA=/x/a${USER}": "$VARIABLE",
		`ALLOW_KEYS="/etc/keys"`: "quotes", "MOTD=~/motd": "~", "WEB=:8080\r": "carriage return", "PUBLIC_HOST=$HOST": "$VARIABLE",
		"WEBHOOK=https://chat.example/s3cret # ours": "comment", `NO_GUESTS="yes"`: "quotes", "MAX_PER_IP=5 # few": "comment",
		`TITLE="Our arcade"`: "quotes", "TITLE=Arcade # the lobby's": "comment",
	} {
		name, value, _ := strings.Cut(variablePrefix+setting, "=")
		got := readVariable(t, name, value)
		if !strings.HasPrefix(got, "refused: "+name) || !strings.Contains(got, cause) || strings.Contains(got, "s3cret") {
			t.Errorf("%q: %s", setting, got)
		}
	}
}

func TestUnusualValuesAreTakenAsTheyAre(t *testing.T) {
	for _, setting := range []string{
		"DATA=/x/my arcade", "DATA=/x/no#1", "DATA=/x/bob's/data", "DATA=/x/a~", "DATA=/mnt/share$/x", "DATA=./~", "DATA=/x/Зал",
		"TITLE=Arcade #1", `TITLE="Pong" and "Snake"`, "TITLE=$5 a go", "CONTACT=ask in #games", "LISTEN=[::1]:22,:2222",
	} {
		name, value, _ := strings.Cut(variablePrefix+setting, "=")
		if got := readVariable(t, name, value); got != value {
			t.Errorf("%q: %s", setting, got)
		}
	}
	if got := readVariable(t, "ARCADE_MAX_PER_IP", " 5\r") + readVariable(t, "ARCADE_TITLE", "Ours\r"); got != "5Ours" {
		t.Errorf("a number and a text from a Windows file: %q", got)
	}
}

func TestANearMissOfAGuardIsRefused(t *testing.T) {
	for meant, names := range map[string][]string{
		"ARCADE_ALLOW_KEYS": {
			"ARCADE_ALLOWED_KEYS", "arcade_allow_keys", "ARCADE_ALLOW_KEY", "ARCADE_ALLOWKEYS", "ARCADE_ALLOW-KEYS", "ARCADE_ALLOW_KEYS_FILE",
			"ARCADE_ALLOWLIST", "ARCADE_AUTHORIZED_KEYS", "ARCADE_ALOW_KEYS", "ARCDAE_ALLOW_KEYS", "ARCADE_ALLOW_KEYS ", "\ufeffARCADE_ALLOW_KEYS",
			"export ARCADE_ALLOW_KEYS", "ARCADE_KEYS_ALLOW", "ARCADE_PLAYER_KEYS", "ARCADE_PUBLIC_KEYS",
		},
		"ARCADE_ADMIN_KEYS": {"ARCADE_ADMIN_KEY", "ARCADE_ADMINS", "ARCADE_ADMIN_KEYS_FILE"},
		"ARCADE_NO_GUESTS":  {"ARCADE_NO_GUEST", "ARCADE_GUESTS", "ARCADE_ALLOW_GUESTS", "Arcade_No_Guests"},
		"ARCADE_PROXY_FROM": {"ARCADE_PROXY_FORM", "ARCADE_TRUSTED_PROXIES"},
		"ARCADE_LISTEN":     {"ARCADE_LISTEN_ADDR", "ARCADE_BIND", "ARCADE_LISTEN_PORT"},
		"ARCADE_DATA":       {"ARCADE_DATA_DIR", "ARCADE_DIR", "arcade_data"},
	} {
		for _, name := range names {
			if got := readVariable(t, name, "s3cret"); !strings.Contains(got, "rename it to "+meant+",") || strings.Contains(got, "s3cret") {
				t.Errorf("%q: %s", name, got)
			}
		}
	}
}

func TestOtherVariablesStopNoStart(t *testing.T) {
	for _, setting := range []string{
		"ARCADE_PORT=tcp://10.0.0.1:2222", "ARCADE_PORT=2222", "ARCADE_SERVICE_HOST=10.0.0.1", "ARCADE_SERVICE_PORT=2222",
		"ARCADE_SERVICE_PORT_ADMIN=22", "ARCADE_PORT_2222_TCP=tcp://10.0.0.1:2222", "ARCADE_PORT_2222_TCP_ADDR=10.0.0.1",
		"ARCADE_PROXY_PORT=tcp://10.0.0.1:80", "ARCADE_WEB_PROXY_SERVICE_HOST=10.0.0.1", "ARCADE_DATA_PORT_80_TCP_PROTO=tcp",
		"ARCADE_TITEL=Ours", "ARCADE_VERSION=1", "ARCADE=1", "ARCADE_ALLOWED_KEYS=", "ALLOW_KEYS=x", "ARCADIA_DATA=x", "HTTP_PROXY=x",
	} {
		name, value, _ := strings.Cut(setting, "=")
		if got := readVariable(t, name, value); got != "" {
			t.Errorf("%s: %s", setting, got)
		}
	}
}
