// Meant to look around five times a second.
void main()
{
    void self = getlocalvar("self");
    changeentityproperty(self, "direction", !getentityproperty(self, "direction"));
    changeentityproperty(self, "nextthink", 40);
}
