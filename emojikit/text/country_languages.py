"""The language that most of a country's posts are in, where one leads clearly. Model-labelled.

Countries such as Belgium, India and the Philippines, where several are common, are left out.
"""

_COUNTRIES = {
    "ar": "AE BH DZ EG IQ JO KW LB LY MA OM PS QA SA SD SY TN YE",
    "de": "AT DE LI",
    "en": "AG AU BB BS BW BZ CA GB GD GG GH GM GY IE IM JE JM KE LR MW NA NG NZ SG SL TT UG US ZA "
    "ZM ZW",
    "es": "AR BO CL CO CR CU DO EC ES GT HN MX NI PA PE PR PY SV UY VE",
    "fr": "BF BJ CD CG CI FR GA GF GN GP MC ML MQ NC NE PF RE SN TG",
    "pt": "AO BR CV MZ PT",
    "ru": "BY RU",
    "zh": "CN TW",
    **{"am": "ET", "az": "AZ", "bg": "BG", "bn": "BD", "cs": "CZ", "da": "DK", "el": "CY GR"},
    **{"et": "EE", "fa": "IR", "fi": "FI", "he": "IL", "hr": "HR", "hu": "HU", "hy": "AM"},
    **{"id": "ID", "is": "IS", "it": "IT SM", "ja": "JP", "ka": "GE", "km": "KH", "ko": "KR"},
    **{"lo": "LA", "lt": "LT", "lv": "LV", "mk": "MK", "mn": "MN", "my": "MM", "ne": "NP"},
    **{"nl": "NL", "no": "NO", "pl": "PL", "ro": "MD RO", "sk": "SK", "sl": "SI", "sq": "AL XK"},
    **{"sr": "RS", "sv": "SE", "th": "TH", "tr": "TR", "uk": "UA", "vi": "VN"},
}
MAIN_LANGUAGE = {country: lang for lang, names in _COUNTRIES.items() for country in names.split()}
