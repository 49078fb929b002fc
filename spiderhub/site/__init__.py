"""The pages that draw on many apps, such as home, the table and friends; the guide, languages and installing."""
