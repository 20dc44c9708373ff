"""The page that previews the printer's file, beside the form's Mailing tab."""
