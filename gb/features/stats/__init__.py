"""Statistics: charts, members' cards, the year's album, the report and the daily post."""
