package api

import "github.com/arcade/arcade/sshapp/internal/backend/season"

// Versus is a player's record against another in the present month.
type Versus struct {
	Name string `json:"name"`
	Record
	Dailies []DailyRecord `json:"dailies"`
}

// Record counts wins, losses and draws.
type Record struct {
	Won   int `json:"won"`
	Lost  int `json:"lost"`
	Drawn int `json:"drawn"`
}

// DailyRecord is the record at one daily.
type DailyRecord struct {
	Mode string `json:"mode"`
	Record
}

// VersusOf converts a comparison of two players to its JSON form.
func VersusOf(v season.Versus) Versus {
	out := Versus{Name: v.Name, Record: Record(v.Days), Dailies: []DailyRecord{}}
	for _, daily := range v.Dailies {
		out.Dailies = append(out.Dailies, DailyRecord{daily.Mode.ID, Record(daily.Record)})
	}
	return out
}
