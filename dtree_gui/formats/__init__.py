"""Tables in; projects, rules, code and reports out."""
