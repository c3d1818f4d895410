package repair

import "github.com/letlang-go/letc/internal/repair/lang"

// MostSteps is what the errors of any file may take: the budget, and one long rereading that was begun within it.
const MostSteps = poolSteps + reserveSteps + 8*lang.LongRead
