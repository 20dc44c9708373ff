"""The Mailing tab: who is in the printer's file, its columns and its greetings."""
