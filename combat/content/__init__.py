"""Stock ships, creatures, the sample battle and the rule texts."""
