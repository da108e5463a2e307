package names

import (
	"slices"
	"strings"
	"testing"

	"github.com/arcade/arcade/sshapp/internal/base/term"
)

var (
	goodNames = map[string]string{
		"ada": "ada", "A.b_c-9": "A.b_c-9", "42": "42", "Ёжик": "Ёжик", "猫": "猫", "ラーメン太郎": "ラーメン太郎", "Σοφία": "Σοφία", "김민수": "김민수",
		"तारा": "तारा", "हिंदी": "हिंदी", "தமிழ்": "தமிழ்", "น้อย": "น้อย", "שרה": "שרה", "robot": "robot", "حَمد": "حَمد",
		"\tada\n": "ada", "Rene\u0301e": "Renée", "ａｄａ": "ada", "ｶﾞﾝ": "ガン", "sixteen-letters.": "sixteen-letters.",
	}
	badNames = map[string]string{
		"": "short", "a": "short", "seventeen-letters": "long", "あいうえおかきくけ": "long", "pаypal": "mixes", "ab猫": "mixes",
		"..": "not allowed", "a b": "not allowed", "a\x1b[31m": "not allowed",
		"a\u202eb": "not allowed", "a\u200db": "not allowed", "a\nb": "not allowed",
		"🐰🐰": "not allowed", "\u3164\u3164": "would not show", "ab\xff": "not allowed", "z\u0301\u0302\u0303z": "not allowed",
		"ADMlN": "reserved", "ADMln": "reserved", "admlN": "reserved", "admin.": "reserved", "_Guest_": "reserved",
		"ad-min": "reserved", "ािab": "not allowed", "abा": "not allowed", "ताााा": "not allowed",
		"ADMIN": "reserved", "Guest": "reserved", "b0t": "reserved", "adrnin": "reserved", "ВОТ": "reserved",
	}
)

func TestNames(t *testing.T) {
	for typed, want := range goodNames {
		if got, err := Clean(typed); got != want {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
	for typed, want := range badNames {
		if _, err := Clean(typed); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), Rule) {
			t.Errorf("%q: %v", typed, err)
		}
	}
}

func TestLookAlikesShareAClaim(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"ALlCE", "alice"}: true, {"ALlce", "alice"}: true, {"AL1CE", "Alice"}: true, {"alice.", "alice"}: true,
		{"mail", "mall"}: false, {"Alan", "aian"}: false, {"तारा", "तीर"}: false,
		{"ada", "ADA"}: true, {"Ian", "lan"}: true, {"Ian", "ian"}: true, {"b0b", "bob"}: true, {"modern", "modem"}: true,
		{"cop", "сор"}: true, {"straße", "STRASSE"}: true, {"カカ", "力力"}: true, {"ada", "adam"}: false, {"bob", "rob"}: false,
	} {
		if got := slices.ContainsFunc(Claims(pair[0]), func(c string) bool { return slices.Contains(Claims(pair[1]), c) }); got != want {
			t.Errorf("%q: %t", pair, got)
		}
	}
}

func TestEveryGeneratedNameFollowsTheRule(t *testing.T) {
	for _, mood := range moods {
		for _, animal := range animals {
			if _, err := Clean(mood + "-" + animal + "9999"); err != nil {
				t.Error(mood, animal, err)
			}
		}
	}
}

func FuzzName(f *testing.F) {
	for _, list := range []map[string]string{goodNames, badNames} {
		for typed := range list {
			f.Add(typed)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := Clean(typed)
		if err != nil {
			return
		}
		again, _ := Clean(name)
		if width := term.TextWidth(name); again != name || width < 2 || width > MaxWidth || strings.ContainsAny(name, " \x1b\n\"\\") {
			t.Fatalf("%q became %q, of %d columns, and then %q", typed, name, width, again)
		}
	})
}
