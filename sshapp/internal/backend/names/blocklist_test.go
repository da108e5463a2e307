package names

import (
	"fmt"
	"strings"
	"testing"
)

func TestABlocklistBlocksTheSameNamesHoweverItWasSaved(t *testing.T) {
	for _, content := range []string{
		"villain\nrogue", "\ufeff# rude\r\nvillain # the worst\r\n\r\nrogue\r\n", "villain, rogue", `["villain", "rogue"]`,
		"word\nvillain\nrogue", "\"Words\"\nvillain,rogue", "Blocked names:\n\nword\nvillain\nrogue", "word\nvillain\nword\nrogue",
		"sep=,\nword,severity\nvillain,high\nrogue,high", "sep=;\nseverity;word\nhigh;villain\nhigh;rogue", "sep=,\nvillain\nrogue",
		"Blocked names,\n,\nword,severity\nvillain,high\nrogue", "# Our list\nname\tword\nhigh\tvillain\n\trogue",
		"#,word,severity\n1,villain,high\n2,rogue,high", "note,word\n\"bad, high\nand sword\",villain\nsee #2,rogue",
		"| word | severity |\n|---|---|\n| villain | high |\n| rogue | high |",
		"1. villain\n2. rogue", "1) villain\n(2) rogue", "1.villain\n2 - rogue", "1 villain\n2 rogue", "1.\tvillain\n2.\trogue",
		"- villain\n• rogue", "a) villain\nb) rogue", "word\n1. villain\n2. rogue", "villain\nrogue\n2 swords",
	} {
		list, err := ParseBlocklist([]byte(content))
		if err != nil {
			t.Errorf("%q: %v", content, err)
			continue
		}
		for name, blocked := range map[string]bool{
			"v1llain": true, "the_rogue": true, "swords": false, "joseph": false, "sepia": false,
			"highway": false, "severity": false, "named": false,
		} {
			if (list.Check(name) != nil) != blocked {
				t.Errorf("%q: %s is blocked: %t", content, name, !blocked)
			}
		}
	}
}

func TestAnUnclearBlocklistIsRefusedWithItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"Our list\nword,severity\nvillain,1": "line 2: \"word\" reads as a heading, so it is unclear whether line 1",
		"villain\nword\nrogue":               "line 2: \"word\" reads as a heading",
		"rogue\nvillain (rude)":              "line 2: \"villain (rude)\" seems to be more than a word",
		"villain - rude":                     "line 1", "villain // rude": "line 1", "villain: 3": "line 1", "villain   high": "line 1",
		"word,severity\n\"villain,1\nrogue,2": "line 2: a quotation mark", "word,severity\nvillain;1": "line 2: this row is not divided",
		"Blocked names\nExported today\nword,severity\nvillain,1": "line 3", "word,count\nvillain,3\nTotal,3": "line 3",
		"<b>villain</b>":    "line 1",
		"rogue\nvill\xe4in": "line 2: this is not UTF-8",
	} {
		if _, err := ParseBlocklist([]byte(content)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestAWordThatLooksLikeAHeadingCanBeBlocked(t *testing.T) {
	for content, name := range map[string]string{"villain\nw.ord": "sword", "one\ntwo\nsix\nten\nodd\ntext": "texter"} {
		if list, err := ParseBlocklist([]byte(content)); err != nil || list.Check(name) == nil {
			t.Errorf("%q does not block %s: %v", content, name, err)
		}
	}
}
