import secrets
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def settle_access(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("campaigns", "Member").objects
    gms = members.filter(role="gm")
    # The first GM made the campaign. If they were removed, it has passed to the next.
    firsts = gms.filter(removed=False).values("campaign").annotate(first=models.Min("pk"))
    members.filter(pk__in=[row["first"] for row in firsts]).update(is_creator=True)

    for pk in list(members.filter(removed=True).values_list("pk", flat=True)):
        members.filter(pk=pk).update(token=secrets.token_urlsafe(18))
    gone = gms.filter(models.Q(removed=True) | models.Q(user__is_active=False))
    invitations = apps.get_model("campaigns", "Invitation").objects
    invitations.filter(kind="co-gm", campaign__in=gone.values("campaign")).update(revoked=True)


def bury_the_exhausted(apps: Any, schema_editor: Any) -> None:
    apps.get_model("campaigns", "Character").objects.filter(exhaustion__gte=6).update(dead=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial"), ("auth", "0012_alter_user_first_name_max_length")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="is_creator",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="invitation",
            name="maker",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.member",
            ),
        ),
        migrations.RunPython(settle_access, migrations.RunPython.noop),
        migrations.RunPython(bury_the_exhausted, migrations.RunPython.noop),
    ]
