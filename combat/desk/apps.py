from django.contrib.admin import apps


class DeskAdminConfig(apps.AdminConfig):
    default = False
    default_site = "combat.desk.admin_site.Desk"
