{"recording", {0}},
